"""The site with one more route: the least that a Django view can do and still be called a write."""
