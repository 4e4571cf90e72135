//! The list of weights, and their names.

use std::sync::Arc;

use ir_attrs::{Context, Error, Result, Type};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{NewWeight, Use, Weight};

/// Longer names are cut, so that many weights in one symbol cannot multiply its length.
const LONGEST_NAME: usize = 512;
/// Formats for tensors give this name a meaning of their own.
const RESERVED: &str = "__metadata__";
const MOST_NAMES_SHOWN: usize = 5;
/// About what listing one use takes.
pub(super) const USE_BYTES: usize = 128;

/// The weights of a model. Constants come in the order of their ops, and then resources.
#[derive(Clone, Debug, Default)]
pub struct Weights {
    all: Vec<Weight>,
    by_name: FxHashMap<String, usize>,
}

impl Weights {
    /// All of them.
    pub fn iter(&self) -> std::slice::Iter<'_, Weight> {
        self.all.iter()
    }

    /// The weight of this name. A resource also answers to a symbol that has no other weight.
    ///
    /// # Errors
    ///
    /// If there is none. The message has the names that are most like it.
    pub fn get(&self, name: &str) -> Result<&Weight> {
        self.by_name.get(name).map(|&index| &self.all[index]).ok_or_else(|| self.no_such(name))
    }

    #[cold]
    fn no_such(&self, name: &str) -> Error {
        let mut names = Vec::from_iter(self.iter().map(Weight::name));
        let shared =
            |known: &str| known.bytes().zip(name.bytes()).take_while(|(a, b)| a == b).count();
        names.sort_by_key(|known| std::cmp::Reverse(shared(known)));
        let shown = Vec::from_iter(names.iter().take(MOST_NAMES_SHOWN).map(|it| format!("`{it}`")));
        let known = match names.len() - shown.len() {
            _ if names.is_empty() => "none".to_owned(),
            0 => shown.join(", "),
            more => format!("{} and {more} more", shown.join(", ")),
        };
        Error::invalid(format!("the model has no weight called `{name}`; it has {known}"))
    }

    /// The weight for each new tensor, once all are known to fit.
    pub(super) fn matching<'n>(
        &self,
        ctx: &Context,
        new: &[NewWeight<'n>],
    ) -> Result<Vec<(&Weight, &'n [u8])>> {
        let mut seen = FxHashSet::default();
        let check = |new: &NewWeight<'n>| {
            let weight = self.get(new.name)?;
            if !seen.insert(weight.name()) {
                return Err(Error::invalid(format!(
                    "two tensors are given for `{}`",
                    weight.name()
                )));
            }
            weight.check_new(ctx, new).map(|()| (weight, new.bytes))
        };
        new.iter().map(check).collect()
    }
}

impl<'a> IntoIterator for &'a Weights {
    type Item = &'a Weight;
    type IntoIter = std::slice::Iter<'a, Weight>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

pub(super) fn short_text(bytes: &[u8]) -> Arc<str> {
    String::from_utf8_lossy(&bytes[..bytes.len().min(LONGEST_NAME)]).into()
}

/// The symbols around the op that a walk is at, by depth.
#[derive(Default)]
pub(super) struct Scopes(Vec<Arc<str>>);

impl Scopes {
    /// Moves to an op, and gives its path. The symbol of an outermost module is no part of it.
    pub fn enter(&mut self, depth: usize, op: &Arc<str>, symbol: Option<&[u8]>) -> Use {
        self.0.truncate(depth);
        let outer = self.0.last().cloned().unwrap_or_default();
        let own =
            symbol.filter(|_| depth > 0 || **op != *ir_ops::dialects::builtin::ModuleOp::NAME);
        let symbol = match own {
            None => outer,
            Some(own) if outer.is_empty() => short_text(own),
            Some(own) => short_text(format!("{outer}::{}", short_text(own)).as_bytes()),
        };
        self.0.push(symbol.clone());
        Use { op: op.clone(), symbol, is_own_symbol: own.is_some() }
    }
}

/// Gathers what a walk finds.
#[derive(Default)]
pub(super) struct Catalog {
    constants: Vec<Weight>,
    resources: Vec<Weight>,
}

impl Catalog {
    pub fn add_constant(&mut self, weight: Weight, place: Option<Use>) {
        let (origin, uses) = (self.constants.len(), Vec::from_iter(place));
        self.constants.push(weight.placed(origin, uses));
    }

    pub fn add_resource(&mut self, weight: Weight, key: &[u8], origin: usize) -> usize {
        let mut weight = weight.placed(origin, Vec::new());
        (weight.name, weight.is_resource) = (short_text(key).to_string(), true);
        self.resources.push(weight);
        self.resources.len() - 1
    }

    /// `resource` is what [`Catalog::add_resource`] gave.
    pub fn use_resource(&mut self, resource: usize, place: Use) {
        self.resources[resource].uses.push(place);
    }

    /// Notes a type that the resource is given.
    pub fn type_resource(&mut self, ctx: &Context, resource: usize, ty: Type) {
        self.resources[resource].used_as(ctx, ty);
    }

    pub fn finish(mut self) -> Weights {
        let mut own_counts = FxHashMap::<Arc<str>, usize>::default();
        for place in self.constants.iter().chain(&self.resources).flat_map(Weight::uses) {
            *own_counts.entry(place.symbol.clone()).or_default() +=
                usize::from(place.is_own_symbol);
        }
        let is_alone = |place: &&Use| place.is_own_symbol && own_counts[&place.symbol] == 1;
        let (mut numbers, mut numbered) = (FxHashMap::<Arc<str>, usize>::default(), Vec::new());
        for weight in &mut self.constants {
            let place = weight.uses.first();
            numbered.push(place.filter(is_alone).is_none());
            weight.name = match place.filter(is_alone) {
                Some(place) => place.symbol.to_string(),
                None => {
                    let symbol =
                        place.map(|place| place.symbol.clone()).filter(|it| !it.is_empty());
                    let symbol = symbol.unwrap_or_else(|| "constant".into());
                    let next = numbers.entry(symbol.clone()).or_default();
                    format!("{symbol}.{}", std::mem::replace(next, *next + 1))
                }
            };
        }
        // Files and modules list resources in different orders.
        self.resources.sort_by(|a, b| a.name.cmp(&b.name));
        let mut weights = Weights { all: self.constants, by_name: FxHashMap::default() };
        weights.all.append(&mut self.resources);
        weights.make_names_unique(|index| numbered.get(index) == Some(&true));
        for (index, weight) in weights.all.iter().enumerate().filter(|it| it.1.is_resource) {
            for place in weight.uses.iter().filter(is_alone) {
                weights.by_name.entry(place.symbol.to_string()).or_insert(index);
            }
        }
        weights
    }
}

impl Weight {
    fn placed(mut self, origin: usize, uses: Vec<Use>) -> Self {
        (self.origin, self.uses) = (origin, uses);
        self
    }
}

impl Weights {
    /// Symbols and keys have the first claim to a name.
    fn make_names_unique(&mut self, is_numbered: impl Fn(usize) -> bool) {
        let mut order = Vec::from_iter(0..self.all.len());
        order.sort_by_key(|&index| is_numbered(index));
        order.retain(|&index| {
            let name = &self.all[index].name;
            name.is_empty()
                || name == RESERVED
                || *self.by_name.entry(name.clone()).or_insert(index) != index
        });
        let mut suffixes = FxHashMap::<String, usize>::default();
        for index in order {
            let stem = &self.all[index].name;
            let suffix = suffixes.entry(stem.clone()).or_default();
            let name = loop {
                *suffix += 1;
                let name = format!("{stem}_{suffix}");
                if !self.by_name.contains_key(&name) {
                    break name;
                }
            };
            self.by_name.insert(name.clone(), index);
            self.all[index].name = name;
        }
    }
}
