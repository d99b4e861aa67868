"""The ability editor. It is generated from the language's own types, so it cannot fall behind them."""
