//! Snippet + runtime + choices -> trace.
