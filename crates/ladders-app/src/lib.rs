//! The page, and the questions that it asks.
