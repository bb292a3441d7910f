//! The network of unit tests: queues between the apps of one thread, on a clock that the test
//! advances. No test that uses it depends on how fast the machine is.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::net::{Ipv4Addr, SocketAddr};
use std::rc::{Rc, Weak};
use std::time::Duration;

use super::failure::Failure;
use super::link::{Incoming, Key, LinkId, Opened, Outgoing, Route, Transport};

const PORT: u16 = 4000;

type Inbox = RefCell<VecDeque<Incoming>>;

#[derive(Default)]
struct Network {
    now: Duration,
    /// Of each key's newest transport, for as long as that is open.
    inboxes: BTreeMap<Key, Weak<Inbox>>,
    links: BTreeMap<LinkId, [Key; 2]>,
    links_made: u64,
}

thread_local! {
    static NETWORK: RefCell<Network> = RefCell::default();
}

pub fn advance_clock(seconds: f32) {
    NETWORK.with_borrow_mut(|network| network.now += Duration::from_secs_f32(seconds));
}

impl Network {
    fn inbox(&self, key: Key) -> Option<Rc<Inbox>> {
        self.inboxes.get(&key)?.upgrade()
    }

    fn deliver(&self, to: Key, incoming: Incoming) {
        if let Some(inbox) = self.inbox(to) {
            inbox.borrow_mut().push_back(incoming);
        }
    }

    fn dial(&mut self, guest: Key, host: Key) {
        if self.inbox(host).is_none() {
            return self.deliver(guest, Incoming::DialFailed(Failure::HostNotNearby));
        }
        self.links_made += 1;
        let link = LinkId(self.links_made);
        self.links.insert(link, [guest, host]);
        let route = Route {
            ping_ms: 1,
            is_relayed: false,
        };
        for (own, other) in [(guest, host), (host, guest)] {
            self.deliver(own, Incoming::Opened(link, other));
            self.deliver(own, Incoming::Route(link, route));
        }
    }

    fn close(&mut self, link: LinkId) {
        for end in self.links.remove(&link).into_iter().flatten() {
            self.deliver(end, Incoming::Closed(link));
        }
    }
}

pub struct Memory {
    key: Key,
    host: Key,
    inbox: Rc<Inbox>,
    started: Duration,
    opened: Option<Opened>,
}

impl Memory {
    pub fn start(key: Key, host: Key) -> Memory {
        let opened = Some(Opened {
            port: PORT,
            addresses: vec![SocketAddr::from((Ipv4Addr::LOCALHOST, PORT))],
            ..Opened::default()
        });
        NETWORK.with_borrow_mut(|network| {
            let inbox = Rc::default();
            network.inboxes.insert(key, Rc::downgrade(&inbox));
            Memory {
                key,
                host,
                inbox,
                started: network.now,
                opened,
            }
        })
    }
}

impl Transport for Memory {
    fn now(&self) -> Duration {
        NETWORK.with_borrow(|network| network.now - self.started)
    }

    fn take_opened(&mut self) -> Option<Result<Opened, Failure>> {
        self.opened.take().map(Ok)
    }

    fn receive(&mut self) -> Option<Incoming> {
        self.inbox.borrow_mut().pop_front()
    }

    fn send(&mut self, outgoing: Vec<Outgoing>) {
        NETWORK.with_borrow_mut(|network| {
            for order in outgoing {
                match order {
                    Outgoing::Dial => network.dial(self.key, self.host),
                    Outgoing::Close(link) => network.close(link),
                    Outgoing::Send(link, _, bytes) => {
                        let mut ends = network.links.get(&link).copied().into_iter().flatten();
                        if let Some(other) = ends.find(|end| *end != self.key) {
                            network.deliver(other, Incoming::Message(link, bytes));
                        }
                    }
                }
            }
        });
    }

    fn close(self: Box<Self>, _: Duration) {}
}
