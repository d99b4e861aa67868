"""This package plays a quest's adventure at its table: doors, things, proposals, and the DM's overruling."""
