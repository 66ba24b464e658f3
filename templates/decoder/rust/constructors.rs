// These build the rows of the generated arrays. A number that represents a variant is its index in the enum.

const fn make_step(kind: usize, next: u16, class: usize, action: usize, is_required: u8, hooks: u8) -> Step {
    use {Action as A, OperandClass as C};
    const ACTIONS: [Action; 10] = [
        A::Word,
        A::String,
        A::TypedNumber,
        A::ValueEnum,
        A::BitEnum,
        A::ExtInstNumber,
        A::SpecConstantOpcode,
        A::SwitchLiteral,
        A::Return,
        A::Unknown,
    ];
    let class = [C::ResultType, C::Result, C::Id, C::Literal, C::Unknown][class];
    Step { kind: OperandKind::ALL[kind], next, class, action: ACTIONS[action], is_required: is_required != 0, hooks }
}

const fn make_range((start, count): (Index, Index)) -> Range {
    Range { start, count }
}

const fn make_table(
    symbols: (Index, Index),
    dense_steps: (Index, Index),
    known_bits: u32,
    parameter_bits: u32,
    bases: Index,
    encoding: usize,
) -> Table {
    use Encoding as E;
    const ENCODINGS: [Encoding; 10] = [
        E::Unknown,
        E::Id,
        E::Word,
        E::String,
        E::TypedNumber,
        E::ExtInstNumber,
        E::SpecConstantOpcode,
        E::ValueEnum,
        E::BitEnum,
        E::Composite,
    ];
    let (symbols, dense_steps) = (make_range(symbols), make_range(dense_steps));
    Table { symbols, dense_steps, known_bits, parameter_bits, bases, encoding: ENCODINGS[encoding] }
}

const fn make_symbol(value: u32, first_step: u16, flags: u16, indexes: [Index; 5]) -> Symbol {
    let [layout, capabilities, extensions, first_name, name_count] = indexes;
    Symbol { value, first_step, flags, layout, capabilities, extensions, first_name, name_count }
}

const fn make_layout(kind: usize, quantifier: usize) -> OperandLayout {
    let quantifier = [Quantifier::One, Quantifier::Optional, Quantifier::Variadic][quantifier];
    OperandLayout { kind: OperandKind::ALL[kind], quantifier }
}
