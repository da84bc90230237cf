mod model;
mod timeline;
mod work;
