//! A small bytecode file, written number by number so that any one of them can be made too large.

const STRINGS: [&str; 5] = ["builtin", "toy", "op", "weights", "blob"];
const DATA: [u8; 8] = [1, 0, 0, 0, 2, 0, 0, 0];

/// The sound file, and one for each count, length and index in it, with 2^32 added to that.
pub fn files() -> (Vec<u8>, Vec<Vec<u8>>) {
    let write = |enlarged| {
        let mut writer = Writer { bytes: Vec::new(), sizes: 0, enlarged };
        file(&mut writer);
        writer
    };
    let sound = write(None);
    (sound.bytes, (0..sound.sizes).map(|size| write(Some(size)).bytes).collect())
}

struct Writer {
    bytes: Vec<u8>,
    /// How many sizes it has written.
    sizes: usize,
    enlarged: Option<usize>,
}

impl Writer {
    fn raw(&mut self, bytes: &[u8]) -> &mut Self {
        self.bytes.extend(bytes);
        self
    }

    /// A number that is no size. It takes nine bytes, as any number may.
    fn number(&mut self, value: u64) -> &mut Self {
        self.raw(&[0]).raw(&value.to_le_bytes())
    }

    fn next_size(&mut self, size: usize) -> u64 {
        let is_enlarged = self.enlarged == Some(self.sizes);
        self.sizes += 1;
        size as u64 + (u64::from(is_enlarged) << 32)
    }

    fn sizes(&mut self, sizes: &[usize]) -> &mut Self {
        for &size in sizes {
            let size = self.next_size(size);
            self.number(size);
        }
        self
    }

    fn flagged(&mut self, size: usize, flag: bool) -> &mut Self {
        let size = self.next_size(size);
        self.number(size << 1 | u64::from(flag))
    }

    /// The bytes that `write` gives, which are left out for now.
    fn aside(&mut self, write: impl FnOnce(&mut Self) -> &mut Self) -> Vec<u8> {
        let start = self.bytes.len();
        write(self).bytes.split_off(start)
    }

    fn section(&mut self, id: Section, write: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        let body = self.aside(write);
        self.raw(&[id as u8]).sizes(&[body.len()]).raw(&body)
    }
}

enum Section {
    Strings = 0,
    Dialects = 1,
    Entries = 2,
    EntrySizes = 3,
    Ops = 4,
    Resources = 5,
    ResourceSizes = 6,
    Properties = 8,
}

fn file(w: &mut Writer) {
    w.raw(b"ML\xEFR").sizes(&[6]).raw(b"xtask\0");
    w.section(Section::Strings, |w| {
        w.sizes(&[STRINGS.len()])
            .sizes(&Vec::from_iter(STRINGS.iter().rev().map(|it| it.len() + 1)));
        w.raw(STRINGS.join("\0").as_bytes()).raw(&[0])
    });
    // `builtin` and `toy`, and the one op `toy.op`.
    w.section(Section::Dialects, |w| {
        w.sizes(&[2]).flagged(0, false).flagged(1, false).sizes(&[1, 1, 1]).flagged(2, false)
    });
    entries(w);
    let blob = w.aside(|w| w.sizes(&[1, DATA.len()]).raw(&DATA));
    w.section(Section::ResourceSizes, |w| w.sizes(&[0, 0, 1, 4, blob.len()]).raw(&[0]));
    w.section(Section::Resources, |w| w.raw(&blob));
    w.section(Section::Properties, |w| w.sizes(&[0]));
    w.section(Section::Ops, ops);
}

/// Each attribute and type starts with its code in the builtin dialect.
fn entries(w: &mut Writer) {
    let attrs = [
        w.aside(|w| w.number(15)),                     // loc(unknown)
        w.aside(|w| w.number(1).sizes(&[1, 2, 3])),    // {weights = ...}
        w.aside(|w| w.number(2).sizes(&[3])),          // "weights"
        w.aside(|w| w.number(0).sizes(&[3, 4, 5, 6])), // [...], of the next three
        w.aside(|w| w.number(18).sizes(&[1, DATA.len()]).raw(&DATA)), // dense<[1, 2]>
        w.aside(|w| w.number(17).sizes(&[0, 2, DATA.len()]).raw(&DATA)), // array<i32: 1, 2>
        w.aside(|w| w.number(16).sizes(&[1, 0])),      // dense_resource<blob>
    ];
    let types = [
        w.aside(|w| w.number(0).number(32 << 2)), // i32
        w.aside(|w| w.number(13).sizes(&[1]).number(2 << 1).sizes(&[0])), // tensor<2xi32>
    ];
    w.section(Section::EntrySizes, |w| {
        w.sizes(&[attrs.len(), types.len()]);
        for group in [&attrs[..], &types] {
            w.sizes(&[0, group.len()]);
            group.iter().for_each(|entry| _ = w.flagged(entry.len(), true));
        }
        w
    });
    w.section(Section::Entries, |w| w.raw(&attrs.concat()).raw(&types.concat()));
}

/// An op with attributes and an isolated region, whose first block branches to the second.
fn ops(w: &mut Writer) -> &mut Writer {
    const ATTRIBUTES: u8 = 1;
    const RESULTS: u8 = 2;
    const OPERANDS: u8 = 4;
    const SUCCESSORS: u8 = 8;
    const REGIONS: u8 = 16;
    // An op starts with its name, the parts that it has, and its location.
    fn op(w: &mut Writer, parts: u8) -> &mut Writer {
        w.sizes(&[0]).raw(&[parts]).sizes(&[0])
    }

    w.flagged(1, false);
    op(w, ATTRIBUTES | REGIONS).sizes(&[1]).flagged(1, true).section(Section::Ops, |w| {
        // Two blocks and two values. The first block has one op, and one argument of type `i32`.
        w.sizes(&[2, 2]).flagged(1, true).sizes(&[1]).flagged(0, true).sizes(&[0]).raw(&[0]);
        op(w, OPERANDS | SUCCESSORS).sizes(&[1, 0, 1, 1]);
        w.flagged(1, false);
        op(w, RESULTS).sizes(&[1, 1])
    })
}
