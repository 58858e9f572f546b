//! Our own record format: one JSON object for each game.
