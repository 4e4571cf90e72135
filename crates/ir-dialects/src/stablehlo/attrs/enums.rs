//! The dialect's enums.

ir_ops::define_enum! {
    /// The relation that a comparison tests.
    pub enum ComparisonDirection as Bare("stablehlo.comparison_direction") {
        Eq = 0 => "EQ",
        Ne = 1 => "NE",
        Ge = 2 => "GE",
        Gt = 3 => "GT",
        Le = 4 => "LE",
        Lt = 5 => "LT",
    }
}

ir_ops::define_enum! {
    /// How a comparison orders its elements.
    pub enum ComparisonType as Bare("stablehlo.comparison_type") {
        NoType = 0 => "NOTYPE",
        Float = 1 => "FLOAT",
        TotalOrder = 2 => "TOTALORDER",
        Signed = 3 => "SIGNED",
        Unsigned = 4 => "UNSIGNED",
    }
}

ir_ops::define_enum! {
    /// How much speed an accelerator may give up for accuracy.
    pub enum Precision as Bare("stablehlo.precision") {
        Default = 0 => "DEFAULT",
        High = 1 => "HIGH",
        Highest = 2 => "HIGHEST",
    }
}

ir_ops::define_enum! {
    /// The direction of a Fourier transform, and whether one side is real.
    pub enum FftType as Bare("stablehlo.fft_type") {
        Fft = 0 => "FFT",
        Ifft = 1 => "IFFT",
        Rfft = 2 => "RFFT",
        Irfft = 3 => "IRFFT",
    }
}

ir_ops::define_enum! {
    /// A generator of random bits.
    pub enum RngAlgorithm as Bare("stablehlo.rng_algorithm") {
        Default = 0 => "DEFAULT",
        ThreeFry = 1 => "THREE_FRY",
        Philox = 2 => "PHILOX",
    }
}

ir_ops::define_enum! {
    /// A distribution of random numbers.
    pub enum RngDistribution as Bare("stablehlo.rng_distribution") {
        Uniform = 1 => "UNIFORM",
        Normal = 2 => "NORMAL",
    }
}

ir_ops::define_enum! {
    /// What a triangular solve does to its matrix first.
    pub enum Transpose as Bare("stablehlo.transpose") {
        Invalid = 0 => "TRANSPOSE_INVALID",
        NoTranspose = 1 => "NO_TRANSPOSE",
        Transpose = 2 => "TRANSPOSE",
        Adjoint = 3 => "ADJOINT",
    }
}

ir_ops::define_enum! {
    /// Whether an accuracy is given by name or by tolerances.
    pub enum ResultAccuracyMode as Bracketed("stablehlo.result_accuracy_mode") {
        Default = 0 => "DEFAULT",
        Highest = 1 => "HIGHEST",
        Tolerance = 2 => "TOLERANCE",
    }
}

ir_ops::define_enum! {
    /// The calling convention of a custom call.
    pub enum CustomCallApiVersion as I32 {
        Unspecified = 0 => "API_VERSION_UNSPECIFIED",
        Original = 1 => "API_VERSION_ORIGINAL",
        StatusReturning = 2 => "API_VERSION_STATUS_RETURNING",
        StatusReturningUnified = 3 => "API_VERSION_STATUS_RETURNING_UNIFIED",
        TypedFfi = 4 => "API_VERSION_TYPED_FFI",
    }
}
