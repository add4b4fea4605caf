"""Runs functions that are written in the dialect as WebAssembly. It knows nothing of games.

`dialect` says what the dialect is, and has the few names that it needs beyond Python's own.
`machine` runs it, and `errors` has what that raises. The rest is the way from one to the other:
`translation` starts at the entries, `statements` and `expressions` turn syntax into `values`,
`prelude` is the library of lists, `layout` maps the memory, and `sandbox` wraps wasmtime.
"""
