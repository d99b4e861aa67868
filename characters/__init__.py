"""This app holds characters: their sheets, belongings and ledgers, and what they ask the DMs to approve."""
