//! Links over iroh, which is QUIC that finds its way through routers. It runs on a thread of its
//! own, and the game reaches it through two queues, so that no frame ever waits for the network.

use std::collections::BTreeMap;
use std::future::pending;
use std::sync::{Arc, mpsc as std_mpsc};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use iroh::Endpoint;
use iroh::endpoint::{Connection, RecvStream, SendStream};
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::endpoint::EndpointConfig;
use super::failure::Failure;
use super::limits;
use super::link::{Incoming, Lane, LinkId, Opened, Outgoing, Route, Transport};

/// When this many are unread, the links wait.
const INCOMING_QUEUE: usize = 256;
/// A link with this many unsent is given up.
const OUTGOING_QUEUE: usize = 4096;
const ROUTE_INTERVAL: Duration = Duration::from_secs(1);
/// How long a link that is closing may take to deliver what is left.
const LINGER: Duration = Duration::from_secs(8);

pub struct Quic {
    started: Instant,
    outgoing: mpsc::UnboundedSender<Vec<Outgoing>>,
    incoming: mpsc::Receiver<Incoming>,
    opened: oneshot::Receiver<Result<Opened, Failure>>,
    /// Hangs up when the thread ends.
    running: std_mpsc::Receiver<()>,
}

impl Quic {
    pub fn start(config: EndpointConfig) -> Result<Quic> {
        let (outgoing, orders) = mpsc::unbounded_channel();
        let (reports, incoming) = mpsc::channel(INCOMING_QUEUE);
        let (on_open, opened) = oneshot::channel();
        let (is_running, running) = std_mpsc::channel();
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        let run = async move {
            match config.open().await {
                Ok((endpoint, opened)) => {
                    _ = on_open.send(Ok(opened));
                    serve(Arc::new(config), endpoint, orders, reports).await;
                }
                Err(error) => _ = on_open.send(Err(Failure::NoSocket(format!("{error:#}")))),
            }
            drop(is_running);
        };
        let thread = thread::Builder::new().name("network".into());
        thread.spawn(move || runtime.block_on(run))?;
        Ok(Quic {
            started: Instant::now(),
            outgoing,
            incoming,
            opened,
            running,
        })
    }
}

impl Transport for Quic {
    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn take_opened(&mut self) -> Option<Result<Opened, Failure>> {
        self.opened.try_recv().ok()
    }

    fn receive(&mut self) -> Option<Incoming> {
        self.incoming.try_recv().ok()
    }

    fn send(&mut self, outgoing: Vec<Outgoing>) {
        if !outgoing.is_empty() {
            _ = self.outgoing.send(outgoing);
        }
    }

    fn close(self: Box<Self>, timeout: Duration) {
        drop((self.outgoing, self.incoming));
        _ = self.running.recv_timeout(timeout);
    }
}

/// Dropping it closes the link.
struct LinkHandle {
    queue: mpsc::Sender<(Lane, Vec<u8>)>,
    _is_wanted: oneshot::Sender<()>,
}

pub(super) type Streams = (Connection, SendStream, RecvStream);

async fn serve(
    config: Arc<EndpointConfig>,
    endpoint: Endpoint,
    mut orders: mpsc::UnboundedReceiver<Vec<Outgoing>>,
    reports: mpsc::Sender<Incoming>,
) {
    let max_bytes = match config.is_host() {
        true => limits::MAX_GUEST_MESSAGE_BYTES,
        false => limits::MAX_HOST_MESSAGE_BYTES,
    };
    let (mut links, mut last_link) = (BTreeMap::<LinkId, LinkHandle>::new(), LinkId(0));
    let (mut handshakes, mut link_tasks) = (JoinSet::<Option<Streams>>::new(), JoinSet::new());
    loop {
        tokio::select! {
            batch = orders.recv() => {
                let Some(batch) = batch else { break };
                for order in batch {
                    match order {
                        Outgoing::Dial => drop(handshakes.spawn(dial(config.clone(), endpoint.clone(), reports.clone()))),
                        Outgoing::Close(link) => drop(links.remove(&link)),
                        Outgoing::Send(link, lane, bytes) => {
                            if links.get(&link).is_some_and(|open| open.queue.try_send((lane, bytes)).is_err()) {
                                links.remove(&link);
                            }
                        }
                    }
                }
            }
            Some(caller) = endpoint.accept() => {
                // Links that are closing count too, or they could pile up.
                let is_crowded = handshakes.len() + link_tasks.len() >= 2 * (limits::MAX_GUESTS + limits::MAX_STRANGERS);
                if is_crowded || !config.is_host() {
                    caller.refuse();
                } else {
                    handshakes.spawn(answer(caller));
                }
            }
            Some(handshake) = handshakes.join_next() => {
                let Ok(Some(streams)) = handshake else { continue };
                let (queue, unsent) = mpsc::channel(OUTGOING_QUEUE);
                let (_is_wanted, unwanted) = oneshot::channel();
                last_link.0 += 1;
                links.insert(last_link, LinkHandle { queue, _is_wanted });
                link_tasks.spawn(run_link(last_link, streams, max_bytes, unsent, unwanted, reports.clone()));
            }
            Some(Ok(link)) = link_tasks.join_next() => drop(links.remove(&link)),
        }
    }
    drop((links, handshakes));
    while link_tasks.join_next().await.is_some() {}
    let _ = timeout(Duration::from_secs(1), endpoint.close()).await;
}

async fn dial(
    config: Arc<EndpointConfig>,
    endpoint: Endpoint,
    reports: mpsc::Sender<Incoming>,
) -> Option<Streams> {
    match config.dial(&endpoint).await {
        Ok(streams) => Some(streams),
        Err(failure) => {
            let _ = reports.send(Incoming::DialFailed(failure)).await;
            None
        }
    }
}

async fn answer(caller: iroh::endpoint::Incoming) -> Option<Streams> {
    let handshake = async {
        let connection = caller.await.ok()?;
        let (send, receive) = connection.accept_bi().await.ok()?;
        Some((connection, send, receive))
    };
    timeout(limits::GREETING_WAIT, handshake).await.ok()?
}

/// Runs one link to its end. The side that reads the end of the stream closes the connection,
/// so nothing that was sent is lost to the closing.
async fn run_link(
    link: LinkId,
    (connection, mut send, mut receive): Streams,
    max_bytes: usize,
    mut unsent: mpsc::Receiver<(Lane, Vec<u8>)>,
    unwanted: oneshot::Receiver<()>,
    reports: mpsc::Sender<Incoming>,
) -> LinkId {
    let report = async |incoming| drop(reports.send(incoming).await);
    report(Incoming::Opened(link, *connection.remote_id().as_bytes())).await;
    let read_stream = async {
        while let Ok(bytes) = read_message(&mut receive, max_bytes).await {
            report(Incoming::Message(link, bytes)).await;
        }
    };
    let read_datagrams = async {
        while let Ok(bytes) = connection.read_datagram().await {
            report(Incoming::Message(link, bytes.to_vec())).await;
        }
    };
    let write = async {
        while let Some((lane, bytes)) = unsent.recv().await {
            match lane {
                Lane::Datagram => drop(connection.send_datagram(bytes.into())),
                Lane::Stream => {
                    let length = (bytes.len() as u32).to_le_bytes();
                    _ = send.write_all(&[&length, &bytes[..]].concat()).await;
                }
            }
        }
        let _ = send.finish();
    };
    let watch_route = async {
        while connection.close_reason().is_none() {
            if let Some(route) = route_of(&connection) {
                report(Incoming::Route(link, route)).await;
            }
            sleep(ROUTE_INTERVAL).await;
        }
    };
    let keep_up = async {
        tokio::join!(read_datagrams, write, watch_route);
        pending::<()>().await
    };
    let give_up = async {
        let _ = unwanted.await;
        sleep(LINGER).await;
    };
    tokio::select! { () = read_stream => {} () = keep_up => {} () = give_up => {} }
    connection.close(0u8.into(), b"");
    report(Incoming::Closed(link)).await;
    link
}

async fn read_message(stream: &mut RecvStream, max_bytes: usize) -> Result<Vec<u8>> {
    let mut length = [0; 4];
    stream.read_exact(&mut length).await?;
    let length = u32::from_le_bytes(length) as usize;
    ensure!(length <= max_bytes, "the message is too large");
    let mut bytes = vec![0; length];
    stream.read_exact(&mut bytes).await?;
    Ok(bytes)
}

fn route_of(connection: &Connection) -> Option<Route> {
    let paths = connection.paths();
    let path = paths.iter().find(|path| path.is_selected())?;
    Some(Route {
        ping_ms: path.rtt().as_millis() as u32,
        is_relayed: path.is_relay(),
    })
}
