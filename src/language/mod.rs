//! What the screens say of a game, in English and in Japanese.
