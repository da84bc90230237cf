pub(crate) mod attraction;
