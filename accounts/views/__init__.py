"""These are the pages for visitors, for one's own account, and for the site's owner."""
