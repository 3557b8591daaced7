//! Input that fuzzing has led to, cut down to what failed.
