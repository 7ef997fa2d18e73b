"""The third renderer: it shows a page's blocks as HTML, by the templates in `../templates`."""
