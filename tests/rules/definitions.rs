//! Games that users define: what works as written, and what is refused and why.

use komagumi::{Color, DeclarationRule, Game, Position, Variant};

use crate::{defined, play};

const MINISHOGI: &str = "like = 'standard'\nstart = 'rbsgk/4p/5/P4/KGSBR b -'\npromotion-ranks = 1";

fn legal(variant: Variant, sfen: &str, prefix: &str) -> String {
    let moves = Position::from_sfen(variant, sfen).unwrap().legal_moves();
    let mut texts = Vec::from_iter(moves.iter().map(ToString::to_string).filter(|mv| mv.starts_with(prefix)));
    texts.sort_unstable();
    texts.join(" ")
}

/// The counts are those of Fairy-Stockfish 11.1.
#[test]
fn minishogi_has_the_counts_of_another_engine() {
    for (sfen, counts) in [
        ("rbsgk/4p/5/P4/KGSBR b - 1", &[14, 181, 2512, 35_401, 533_203][..]),
        ("2k1+R/B3p/1s3/P1G2/K3b w RGs 1", &[3, 142, 2290]),
        ("1+B1gk/2s1p/r4/P1G1R/K1S2 b b 1", &[19, 504, 9605, 195_540]),
    ] {
        let position = Position::from_sfen(defined(MINISHOGI), sfen).unwrap();
        assert_eq!(Vec::from_iter((1..=counts.len() as u32).map(|depth| position.perft(depth))), counts);
    }
}

#[test]
fn a_royal_piece_is_named_after_the_placements() {
    let variant = defined("like = 'free-layout'\nroyal = 'named'");
    let mut game = Game::new(Position::start(variant, Color::White));
    for (kind, file) in "LNSGKGSNL".chars().zip(1..) {
        play(&mut game, &format!("{kind}*{file}a {kind}*{file}i"));
    }
    play(&mut game, "R*8b R*2h B*2b B*8h");
    assert_eq!(game.position().legal_moves().len(), 20);
    play(&mut game, "G*4a P*1g");
    let sfen = "lnsgkg!snl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP!/1B5R1/LNSGKGSNL w - 25";
    assert_eq!(game.position().to_string(), sfen);
    assert!(!Position::from_sfen(variant, "4g!4/9/9/9/9/9/9/9/4G!4 b K 90").unwrap().in_setup());
}

#[test]
fn the_small_boards_knight_follows_the_ruling_given() {
    let knight = |ruling| {
        let variant = defined(&format!("like = 'free-layout-6x6'\ndead-knight = '{ruling}'"));
        let sfen = "k5/6/6/5N/6/5K b N 1";
        [legal(variant, sfen, "1d"), legal(variant, sfen, "N*3")]
    };
    assert_eq!(knight("forbidden"), ["", "N*3c N*3d N*3e N*3f"]);
    assert_eq!(knight("allowed"), ["1d2b", "N*3b N*3c N*3d N*3e N*3f"]);
    assert_eq!(knight("promotes"), ["1d2b+", "N*3c N*3d N*3e N*3f"]);
}

#[test]
fn a_pawn_may_not_mate_a_royal_piece_that_cannot_promote_to_take_it() {
    let sfen = "9/8P!/9/9/9/9/9/9/k!8 w p 1";
    assert_eq!(legal(Variant::MaskedKing, sfen, "P*1a"), "P*1a");
    assert_eq!(legal(defined("like = 'masked-king'\nroyal-promotes = false"), sfen, "P*1a"), "");
}

#[test]
fn a_start_may_hold_pieces_for_play() {
    let start = Position::start(defined("start = '3k3/7/7/7/7/7/3K3 b G2Pg2p'"), Color::White);
    assert_eq!((start.in_setup(), start.legal_moves().len()), (false, 5 + 47 + 41));
}

#[test]
fn a_definition_overrules_the_players_on_the_declaration() {
    let declares = |keys, sfen: &str| {
        let position = Position::from_sfen(defined(keys), sfen).unwrap();
        [DeclarationRule::Points27, DeclarationRule::Off].map(|rule| position.can_declare(rule))
    };
    let sfen = "+R+BGGK4/+P+P+P+P+P+P3/9/9/9/9/9/9/4k4 b 10P 1";
    assert_eq!(declares("like = 'standard'", sfen), [true, false]);
    assert_eq!(declares("like = 'standard'\ndeclaration = 'CSARule24'", sfen), [false, false]);
    let marked = sfen.replace('K', "K!").replace('k', "k!");
    assert_eq!(declares("like = 'masked-king'\ndeclaration = 'csarule27'", &marked), [true, true]);
}

#[test]
fn defined_games_are_known_by_every_name() {
    let toml = "Threads = 2
        [games.club-6x6]
        like = 'club-base'
        dead-knight = 'allowed'
        japanese = '倶楽部将棋'
        [Games.club-base]";
    assert!(Variant::define(toml).is_err() && "club-6x6".parse::<Variant>().is_err());

    let games =
        Variant::define(&toml.replace("[Games.club-base]", "[games.club-base]\nlike = '自由配置6x6将棋'"));
    let games = games.unwrap();
    assert_eq!(Vec::from_iter(games.iter().map(|game| game.name())), ["club-6x6", "club-base"]);
    assert_eq!(Vec::from_iter(Variant::all().skip(9)), games);
    for name in ["club-6x6", "Club-６Ｘ６", "倶楽部将棋"] {
        assert_eq!(name.parse(), Ok(games[0]));
    }
    assert_eq!((games[0].board_size(), games[1].japanese_name()), (6, None));
    assert_eq!("覆面王".parse(), Ok(Variant::MaskedKing));
    assert_eq!("天秤将棋".parse(), Ok(Variant::Tenbin));
}

#[test]
fn a_game_is_rebuilt_from_its_definition() {
    for variant in Variant::all().take(9) {
        assert_eq!(Variant::from_definition(variant.definition()), Ok(variant));
    }
    let variant = defined(&format!("{MINISHOGI}\nsummary = '''a \"small\"\n  game\\'''"));
    let stored = "[games.test]\nstart = \"rbsgk/4p/5/P4/KGSBR b -\"\npromotion-ranks = 1\n";
    assert_eq!(variant.definition(), format!("{stored}summary = 'a \"small\" game\\'\n"));
    assert_eq!(Variant::from_definition(stored), Ok(variant), "words do not make another game");
    assert!("test".parse::<Variant>().is_err());
}

#[test]
fn the_same_name_with_other_rules_is_another_game() {
    let [one, two] = [MINISHOGI, &MINISHOGI.replace("= 1", "= 2")].map(defined);
    assert_eq!(one.name(), two.name());
    assert!(one != two && one.cmp(&two).is_ne());
    assert_ne!(Position::start(one, Color::Black), Position::start(two, Color::Black));
    let impostor = Variant::from_definition("[games.standard]\nlike = 'fuseki'").unwrap_err();
    assert!(impostor.to_string().contains("belongs to the game standard"), "{impostor}");
}

#[test]
fn a_definition_as_people_type_it_reads_like_a_clean_one() {
    let typed = "\u{feff}[games.test]\r\nLike = 'Free-Layout'\r\nRoyal = 'Named'\r\nsecret = 'True'\r\n\
                 promotion_ranks = '2'\r\nplace = 'K R B G G, 2S 2N 2L'\r\n";
    let clean = defined("like = 'hidden'\nroyal = 'named'\npromotion-ranks = 2");
    assert_eq!(Variant::from_definition(typed), Ok(clean));
}

#[test]
fn a_definition_that_cannot_work_is_refused_with_its_line_and_cause() {
    // The keys follow `[games.test]` and `like`, from line 3.
    for (like, keys, line, cause) in [
        ("chess", "", 2, "like 'chess'"),
        ("test", "", 2, "circle"),
        ("standard", "\nroyal = ", 4, "cannot read"),
        ("standard", "colour = 1", 3, "'colour' is not a key"),
        ("standard", "royal = 'named'\nRoyal = 'king'", 4, "set twice"),
        ("standard", "royal = 'queen'", 3, "`king`, `named`, `swapped`"),
        ("standard", "declaration = 27", 3, "`declaration`"),
        ("standard", "declaration = 'x'", 3, "TryRule"),
        ("standard", "secret = true", 3, "no pieces are placed"),
        ("standard", "dead-knight = 'allowed'", 3, "no effect"),
        ("standard", "summary = \"\\u001b[2J\"", 3, "plain text"),
        ("standard", "start = '3k/4/4/K3'", 3, "5 to 9 ranks, not 4"),
        ("standard", "start = '4k/5/6/5/K4'", 3, "rank c"),
        ("standard", "start = '4k/5/5/5/K4 w -'", 3, "FirstMover"),
        ("standard", "start = '4k/5/5/5/K4'", 3, "`promotion-ranks` is 3"),
        ("standard", "start = '7/7/7/7/7/7/K6'", 3, "White has 0 kings"),
        ("standard", "start = 'P5k/7/7/7/7/7/K6'", 3, "pawn on 7a could never move"),
        ("standard", "start = '6k/7/7/7/P6/P6/K6'", 3, "two pawns on file 7"),
        ("standard", "start = '6k/7/7/7/7/7/K5R'", 3, "White's king is attacked"),
        ("standard", "start = '6k/7/7/7/7/7/K6 b 3R'", 3, "3 of the rook"),
        ("standard", "start = 'k8/9/9/9/9/9/9/9/K8 b 2R2B4G4S4N4L18PH'", 3, "41 pieces"),
        ("standard", "start = '6k/7/7/7/7/7/K6'\ndeclaration = 'CSARule27'", 4, "nobody could ever declare"),
        ("masked-king", "start = '6k/7/7/7/7/7/K6 b G'", 3, "no other pieces in hand"),
        ("replacement-king", "royal-kinds = 'KH'", 3, "no piece that it can choose"),
        ("free-layout", "place = 'krb'", 3, "upper case"),
        ("free-layout", "zone = 1", 3, "11 pieces to place, but 9 empty squares"),
        ("free-layout", "zone = 5", 3, "1 to 4 ranks"),
        ("free-layout", "zone = ['5e']", 3, "'5e'"),
        ("free-layout", "place = 'KP'", 3, "1 pawns to place, but 0 files"),
        ("free-layout", "one-per-file = 'RBGSNL'", 3, "no square for it"),
        ("free-layout", "choose-among = 'KG'", 3, "cannot have the king"),
        ("free-layout", "place-first = 'K'\nplace-last = 'KG'", 4, "both first and last"),
        ("free-layout-6x6", "place = 'KRG'", 3, "`choose-among` has the bishop"),
        ("free-layout-6x6", "place-first = 'R'", 3, "all the kinds of `choose-among`"),
        ("knight-choice", "choose-count = 0", 3, "from 1 to 6"),
        ("hidden", "order = 'consecutive'", 3, "no effect"),
        ("tenbin", "secret = true", 3, "placer"),
    ] {
        let error =
            Variant::from_definition(&format!("[games.test]\nlike = '{like}'\n{keys}")).expect_err(keys);
        assert!(error.line() == line && error.cause().contains(cause), "{keys}: {error}");
    }
}

#[test]
fn a_name_must_be_free_and_fit_a_hosts_option() {
    for (table, cause) in [
        ("[games.'my game']", "in ASCII"),
        ("[games.'五将棋']", "`japanese`"),
        ("[games.All]", "every game"),
        ("[games.Shogi]", "belongs to the game standard"),
        ("[games.mine]\naliases = ['影武者']", "belongs to the game masked-king"),
        ("[games.mine]\nlike = 'fuseki'\n[games.MINE]", "belongs to the game mine"),
    ] {
        let error = Variant::define(&format!("{table}\nlike = 'standard'")).expect_err(table).to_string();
        assert!(error.starts_with("line ") && error.contains(cause), "{error}");
    }
}
