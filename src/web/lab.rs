//! What the lab's panel asks of the runner.
