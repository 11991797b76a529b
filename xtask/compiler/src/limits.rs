//! The sizes past which input is refused, so that no source can exhaust time, memory or the stack.

/// The size of one source file, in MiB.
pub const FILE_MIB: u64 = 4;

/// Folders under the `source` of a project.
pub const PROJECT_FOLDERS: usize = 1024;

/// Includes within includes.
pub const INCLUDE_DEPTH: usize = 64;

/// Tokens read from files or made by macros, in one C file with all that it includes.
pub const TOKENS: usize = 4_000_000;

/// The depth of brackets, blocks, `else if` chains, declarators and macro calls.
pub const NESTING: usize = 256;

/// Operators on the longest path through one expression.
pub const EXPRESSION_DEPTH: u32 = 1024;

/// The size of one object or type: all that the 6809 can address.
pub const OBJECT_BYTES: u32 = 0xFFFF;

/// Operations in one function, before optimisation. More than 32 KiB of ROM can hold.
pub const FUNCTION_OPERATIONS: usize = 40_000;

/// Variables in one function. Allocating registers takes time in proportion to their square.
pub const VARIABLES: usize = 1024;

/// Warnings shown for one build. As many pieces of advice may be shown besides.
pub const WARNINGS: usize = 200;

/// Unknown names in one C file for which a likely meaning is looked for.
pub const HINTS: usize = 100;

/// Errors shown for one C file.
pub const ERRORS: usize = 20;

/// The stack that a caller must give the compiler, for a source that nests as deep as is allowed.
/// Ordinary sources need far less.
pub const STACK_BYTES: usize = 16 << 20;
