//! Deflate, with a dictionary of what puzzles say. A text this short has too few repeats of its own.

use anyhow::{Context, Result, ensure};
use flate2::{Compress, Compression, Decompress, FlushCompress, FlushDecompress, Status};

use super::base62::MAX_PACKED_BYTES;

pub const MAX_TEXT_BYTES: usize = 2 << 20;

/// Part of version 1: one changed byte would break every code. What is commonest comes last, where
/// it is cheapest to point to. A key that is not here is simply spelt out.
const DICTIONARY: &str = r#"[room]
ambient=[0.2,0.2,0.25]
boxes=[{copies=2,position=[0,0,0],repeat=0,rotation=[0,45,0],size=[1,1,1],solid=false,step=[0,0,0],texture="wall",top="floor"}]
lights=[{color=[1,0.8,0.6],corona=2,intensity=1.5,position=[0,8,0],radius=20,softness=1}]
movers=[{path=[[0,0,0]],phase=0.5,spin=[0,30,0]}]
"banker""splitter""limpet""plumb_bob""bowler""drill""arc""ember""resonator""prism""mason"
"chapel""cellar""mine""bunker""conservatory""workshop""gymnasium""theatre""barn"
"electric""dirt""grass""water""ice""lava""slime""tile"
 first second then next before behind between under over down round your you with from into that what where will only one two each it is of and in to off a
 portal bumper switch door armour powder glass metal floor ceiling through bounce block target shot wall shell the 
[puzzle]
armoured=[1]
doors=[{material="metal",position=[0,3,0],seconds=1,size=[6,6,1],slide=[0,-6.1,0],switch="gate"}]
gadgets={bumpers=[{boost=10,facing=[-1,0,0],position=[0,4,0],radius=2.5}],portals=[{from={facing=[0,1,0],position=[0,0,0]},radius=2,to={facing=[1,0,0],position=[0,4,0]}}],switches=[{facing=[0,0,1],name="gate",position=[0,4,0.5]}]}
,traits={armoured=true,blast=200,blast_radius=5,hits=2}
[puzzle]
blocks=[{at=[0,0],copies=3,high=2,material="wood",size=[2,4,2],step=[2,0],yaw=45},{at=[-2,0],material="stone"},{at=[-4,-6],copies=2,material="metal",step=[0,-2]}]
lesson="The ."
par=2
par=1
revision=2
room="hall"
size=[24,12,32]
solution=[{pitch=45,power=25,yaw=0},{pitch=10,power=60,weapon="",yaw=-10}]
surfaces={ceiling="cloth",floor="sand",walls="rubber"}
tank=[0,12]
target_life=40
targets=[[0,-10],[-4,-8]]
theme=""
title="The "
walls=[{material="glass",position=[0,6,0],size=[24,12,0.5]},{material="brick",position=[-4,5,-2],size=[1,10,1]}]
weapons={shell=6}
"#;

pub fn pack(text: &str) -> Result<Vec<u8>> {
    const TOO_BIG: &str = "this puzzle is too big to share, even as a picture; share its pack";
    ensure!(text.len() <= MAX_TEXT_BYTES, TOO_BIG);
    let mut packer = Compress::new(Compression::best(), false);
    packer.set_dictionary(DICTIONARY.as_bytes())?;
    let mut packed = vec![0; MAX_PACKED_BYTES];
    let status = packer.compress(text.as_bytes(), &mut packed, FlushCompress::Finish)?;
    ensure!(status == Status::StreamEnd, TOO_BIG);
    Ok(packed[..packer.total_out() as usize].to_vec())
}

/// It never has more room than the limit, whatever the code asks for.
pub fn unpack(packed: &[u8]) -> Result<String> {
    const MALFORMED: &str = "the code does not hold a puzzle";
    let mut unpacker = Decompress::new(false);
    unpacker.set_dictionary(DICTIONARY.as_bytes())?;
    let mut text = vec![0; MAX_TEXT_BYTES + 1];
    let status = unpacker.decompress(packed, &mut text, FlushDecompress::None);
    text.truncate(unpacker.total_out() as usize);
    ensure!(
        text.len() <= MAX_TEXT_BYTES,
        "the code is too big: it unpacks to more than the limit of {MAX_TEXT_BYTES} bytes"
    );
    ensure!(
        status.is_ok_and(|status| status == Status::StreamEnd),
        MALFORMED
    );
    String::from_utf8(text).context(MALFORMED)
}
