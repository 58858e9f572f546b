use super::Language::{self, English, Japanese};
use crate::position::Position;
use crate::record::Ending;
use crate::rules::{Variant, read_games};
use crate::table::Refusal;
use crate::types::Color;

#[test]
fn the_first_known_tag_decides() {
    assert_eq!(Language::preferred(["fr-FR", "ja_JP.UTF-8", "en"]), Japanese);
    assert_eq!(Language::preferred("en-GB,ja;q=0.8".split(',')), English);
    assert_eq!(Language::preferred(["jam", "C"]), English);
}

#[test]
fn every_built_in_game_is_told_in_both_languages() {
    for game in Variant::built_in() {
        for words in [Language::game_name, Language::game_summary, Language::game_rules] {
            assert!(words(English, game).is_ascii() && !words(Japanese, game).is_ascii(), "{game}");
        }
        assert!(!Japanese.game_rules(game).contains(' '), "{game}");
    }
}

#[test]
fn a_users_game_is_told_from_its_rules_unless_it_has_words() {
    let games = read_games(
        "[games.veiled]\nlike = 'hidden'\nroyal = 'named'\nroyal-kinds = 'G'\nroyal-promotes = false\n\
         [games.worded]\nlike = 'veiled'\njapanese = '面'\njapanese-summary = '金が王'",
    );
    let [veiled, worded] = games.unwrap()[..] else { panic!("two games") };
    assert_eq!((Japanese.game_name(veiled), Japanese.game_name(worded)), ("veiled", "面"));
    assert_eq!(
        Japanese.game_summary(veiled),
        "相手に見せずに11枚の駒を置き、王にする駒を選び、9×9の盤で指す"
    );
    assert!(Japanese.game_rules(veiled).ends_with("王にできるのは金だけです。王にした駒は成れません。"));
    assert!(
        English.game_rules(veiled).ends_with("Only a gold may be royal. A royal piece does not promote.")
    );
    assert_eq!(Japanese.game_summary(worded), "金が王");
}

#[test]
fn refusals_and_endings_name_their_cause() {
    let start = Position::start(Variant::FreeLayout, Color::Black);
    let illegal = start.check_move("G*5e".parse().unwrap()).unwrap_err();
    assert_eq!(Japanese.broken_rule(&illegal), "５五は配置できる範囲の外です");
    assert_eq!(English.sentence(English.refusal(&Refusal::NotYourTurn)), "It is not your turn.");
    let ending = |winner, reason| Japanese.ending(&Ending::new(winner, reason));
    assert_eq!(ending(Some(Color::White), "resignation"), "後手の勝ち（投了）");
    assert_eq!(ending(None, "repetition"), "引き分け（千日手）");
    assert_eq!(ending(None, "rain"), "引き分け（rain）");
}
