//! Writing functions on several threads.
//!
//! Metadata and named structs are numbered and ordered across the whole module. So this is given
//! up at the first function that has any, and at any fault, and one writer then does all.

use ir_attrs::{Error, Result};
use ir_dialects::llvm::FuncOp;
use ir_ops::parallel::{self, BufferPool};
use ir_ops::{Module, Op};
use llvm_dl::DataLayout;

use super::Writer;
use super::function::Declarations;

pub(super) fn export<'m>(
    module: &'m Module<'m>,
    layout: &Option<DataLayout>,
    threads: usize,
) -> Option<String> {
    let functions = module.body()?.ops().filter(|&op| FuncOp::cast(op).is_some());
    let functions = Vec::from_iter(functions);
    if !parallel::is_worthwhile(&functions, threads) {
        return None;
    }
    let (start, pool) = (|| Writer::new(module, layout.clone()), BufferPool::default());
    let write = |w: &mut Writer<'m>, batch: &[Op<'m>]| {
        let outcome = w.independent_functions(batch);
        let text = std::mem::replace(&mut w.out, pool.take().unwrap_or_default());
        outcome.map(|()| (text, std::mem::take(&mut w.declarations)))
    };
    let mut whole = start();
    let outcome = whole.around(|whole| {
        let append = |part: Result<(String, Declarations)>| {
            let (mut text, declarations) = part?;
            whole.out.push_str(&text);
            whole.declarations.add(declarations);
            text.clear();
            pool.put_back(text);
            Ok(())
        };
        let batches = parallel::batches(&functions);
        parallel::in_order(module.context(), &batches, threads, start, write, append)
    });
    outcome.ok()?;
    cov_mark::hit!(exported_on_threads);
    Some(whole.out)
}

impl<'m> Writer<'m> {
    fn independent_functions(&mut self, functions: &[Op<'m>]) -> Result<()> {
        for function in functions.iter().copied().filter_map(FuncOp::cast) {
            self.plan(function)?;
            self.function(function)?;
            self.finish(function.op())?;
            let is_independent = self.metadata.is_empty()
                && self.types.definitions.is_empty()
                && !self.folder.has_expanded()
                && !self.blocks.has_tags();
            if !is_independent {
                return Err(Error::invalid("a function shares something with others"));
            }
        }
        Ok(())
    }
}
