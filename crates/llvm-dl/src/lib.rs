//! LLVM datalayout strings, type layout by LLVM's rules, and their DLTI form.
