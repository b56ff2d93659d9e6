// Shorthand for the loops in WebAssembly.

#define BUMP(r, n) Get r; I64Const $n; I64Add; Set r

// OFFSET sets r to base plus the top of the stack times 2^shift.
#define OFFSET(base, shift, r) I64Const $shift; I64Shl; Get base; I64Add; Set r

// AT starts a store through r, and PUT ends it. The offset is the second operand.
#define AT(r) Get r; I32WrapI64
#define PUT(at) V128Store $0, $at

// WHILE_BELOW ends a loop that goes on while a < b.
#define WHILE_BELOW(a, b) Get a; Get b; I64LtU; BrIf $0; End

// FOUR applies OP to the offsets of four vectors in a row.
#define FOUR(OP) OP(0); OP(16); OP(32); OP(48)
