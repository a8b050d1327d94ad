//! Predictions and measurements that run on the engine, with progress and cancelling.
