use crate::Result; use crate::conform::{Harness,Row};
pub fn lifted(_:&Harness,_:&mut Row)->Result<()>{Ok(())} pub fn example(_:&Harness,_:&mut Row)->Result<()>{Ok(())}
