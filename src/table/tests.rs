use std::time::Duration;

use super::*;
use crate::engine::Engine;
use crate::record::{self, Hints};
use crate::rules::{DeclarationRule, Handicap, Variant};
use Color::{Black, White};

const SHORT: Duration = Duration::from_millis(10);
/// A search of this length that is not cancelled fails the test by never ending.
const ENDLESS: Duration = Duration::from_secs(1_000_000);

fn thinker(time: Duration) -> Thinker {
    let mut engine = Engine::new();
    engine.set_hash_size(1).unwrap();
    Thinker::new(engine, time, Some(1)).unwrap()
}

fn seated(seating: Seating) -> Terms {
    Terms { seating: Some(seating), ..Terms::default() }
}

fn table(variant: Variant, terms: Terms) -> Table {
    Table::new(Position::start(variant, Black), terms, thinker(SHORT)).unwrap()
}

fn resumed(text: &str, terms: Terms) -> Table {
    let record = record::records_among(text, Hints::default(), &[]).next().unwrap().unwrap();
    Table::resume(record, text, terms, thinker(SHORT)).unwrap()
}

fn mv(text: &str) -> Command {
    Command::Do(Deed::Play(text.parse().unwrap()))
}

/// Has the people at the screen make these moves.
fn play(table: &mut Table, moves: &str) {
    moves.split(' ').for_each(|text| table.command(table.side_at_screen(), mv(text)).unwrap());
}

fn settle(table: &mut Table) {
    while table.is_thinking() {
        table.advance(SHORT).unwrap();
    }
}

/// As if the current turn had taken so much longer.
fn spend(table: &mut Table, seconds: u64) {
    table.turn_began -= Duration::from_secs(seconds);
}

#[test]
fn a_take_back_cancels_the_search_and_frees_the_engine() {
    let terms = Terms { level: Some(Level::FULL), ..Terms::default() };
    let mut table = Table::new(Position::start(Variant::Standard, Black), terms, thinker(ENDLESS)).unwrap();
    play(&mut table, "7g7f");
    assert!(!table.advance(SHORT).unwrap());
    assert_eq!(table.command(Black, mv("2g2f")), Err(Refusal::NotYourTurn));
    assert_eq!(table.command(White, mv("3c3d")), Err(Refusal::EnginesSide));
    table.command(Black, Command::Undo).unwrap();
    assert!(!table.is_thinking() && table.view(Black).moves.is_empty());

    play(&mut table, "2g2f");
    table.command(Black, Command::SetLevel("1".parse().unwrap())).unwrap();
    settle(&mut table);
    assert_eq!(table.view(Black).moves.len(), 2);
}

#[test]
fn a_resignation_need_not_wait_for_the_engine_and_is_taken_back_alone() {
    let mut table = table(Variant::Standard, Terms::default());
    play(&mut table, "7g7f");
    table.command(Black, Command::Do(Deed::Resign)).unwrap();
    assert!(!table.is_thinking());
    assert_eq!(table.view(Black).ending.unwrap().winner, Some(White));
    table.command(Black, Command::Undo).unwrap();
    assert!(table.is_thinking() && table.view(Black).moves.len() == 1);
}

#[test]
fn a_hint_is_for_its_asker_and_its_turn_alone() {
    let mut table = table(Variant::Hidden, seated(Seating::Both));
    table.command(Black, Command::Hint).unwrap();
    settle(&mut table);
    assert_eq!(table.view(White).hint, None);
    table.command(Black, Command::Do(table.view(Black).hint.unwrap())).unwrap();
    assert_eq!(table.view(Black).hint, None);
}

#[test]
fn no_view_depends_on_the_opponents_secret_placements() {
    let views = |black: &str, white: &str, viewer| {
        let mut table = table(Variant::Hidden, seated(Seating::Both));
        let mut view_after = |text| {
            play(&mut table, text);
            table.view(viewer)
        };
        black.split(' ').chain(white.split(' ')).map(&mut view_after).collect::<Vec<_>>()
    };
    let usual = "K*5i R*2h B*8h G*4i G*6i S*3i S*7i N*2i N*8i L*1i L*9i";
    let other = "L*9h K*9i R*6h B*7h G*7i G*6i S*8h S*5h N*2i N*8i L*1i";
    assert_eq!(views(usual, "K*5a R*8b", White), views(other, "K*5a R*8b", White));
    assert_eq!(views(usual, "K*5a R*8b", Black), views(usual, "L*1b K*9a", Black));
    assert_ne!(views(usual, "K*5a", Black), views(other, "K*5a", Black));
}

#[test]
fn the_chooser_takes_either_side_and_may_think_again() {
    let mut table = table(Variant::Tenbin, seated(Seating::Chooser));
    settle(&mut table);
    assert_eq!((table.side_at_screen(), table.view(White).task), (White, Task::ChooseSide));
    assert_eq!(table.command(White, mv("P*1g")), Err(Refusal::ChoiceDue));
    assert_eq!(table.command(White, Command::Undo), Err(Refusal::NothingToUndo));

    table.command(White, Command::Do(Deed::Choose(Black))).unwrap();
    let mut table = resumed(&table.to_json_line(), Terms::default());
    assert_eq!((table.side_at_screen(), table.view(Black).task), (Black, Task::SetUp));
    assert_eq!(table.command(Black, Command::Do(Deed::Choose(White))), Err(Refusal::NoChoice));

    table.command(Black, Command::Undo).unwrap();
    table.command(White, Command::Do(Deed::Choose(White))).unwrap();
    settle(&mut table);
    assert_eq!((table.side_at_screen(), table.view(White).moves.len()), (White, 3));
}

#[test]
fn the_placer_places_both_kings_and_gets_the_side_that_is_left() {
    let mut table = table(Variant::Tenbin, seated(Seating::Placer));
    play(&mut table, "K*5i K*5a");
    settle(&mut table);
    let view = table.view(table.side_at_screen());
    assert_eq!((view.choice, view.turn), (Some(!view.side), view.side));
    table.command(view.side, Command::Undo).unwrap();
    let view = table.view(table.side_at_screen());
    assert_eq!((view.side, view.task, view.choice, view.moves.len()), (Black, Task::PlaceKings, None, 1));
}

#[test]
fn the_clock_runs_in_play_survives_saving_and_is_restored_by_a_take_back() {
    let clock = Some(TimeControl { main_ms: 3_600_000, ..TimeControl::default() });
    let mut table = table(Variant::MaskedKing, Terms { clock, ..seated(Seating::Both) });
    let minutes =
        |table: &Table| table.view(Black).clocks.unwrap().map(|it| (it.remaining_ms + 59_999) / 60_000);
    spend(&mut table, 120);
    play(&mut table, "K*5i K*5a");
    spend(&mut table, 180);
    play(&mut table, "7g7f 3c3d");
    assert_eq!(minutes(&table), [57, 60]);

    let mut table = resumed(&table.to_json_line(), Terms::default());
    assert_eq!(minutes(&table), [57, 60]);
    (0..2).for_each(|_| table.command(Black, Command::Undo).unwrap());
    assert_eq!(minutes(&table), [60, 60]);
}

#[test]
fn a_move_that_comes_too_late_loses() {
    let clock = Some(TimeControl { byoyomi_ms: 60_000, ..TimeControl::default() });
    let mut table = table(Variant::Standard, Terms { clock, ..Terms::default() });
    spend(&mut table, 61);
    assert_eq!(table.command(Black, mv("7g7f")), Err(Refusal::GameOver));
    assert_eq!(table.view(Black).ending.unwrap().to_string(), "White wins (time)");
}

#[test]
fn a_saved_game_keeps_its_declaration_rule_whatever_is_usual_later() {
    let later = Terms { usual_declaration: DeclarationRule::Off, ..Terms::default() };
    let even = Position::start(Variant::Standard, Black);
    let uneven = Position::with_handicap(Variant::Standard, Handicap::all().next().unwrap()).unwrap();
    for (start, declaration, expected) in [
        (&even, None, DeclarationRule::Points27),
        (&even, Some(DeclarationRule::Try), DeclarationRule::Try),
        (&uneven, None, DeclarationRule::Points27Handicap),
        (&uneven, Some(DeclarationRule::Points27), DeclarationRule::Points27),
    ] {
        let table = Table::new(start.clone(), Terms { declaration, ..seated(Seating::Both) }, thinker(SHORT));
        assert_eq!(resumed(&table.unwrap().to_json_line(), later).course.game.declaration_rule(), expected);
    }
}

fn drops(text: &str) -> Vec<Move> {
    text.split(' ').map(|mv| mv.parse().unwrap()).collect()
}

#[test]
fn a_draft_is_rearranged_within_the_rules_and_is_no_part_of_the_game() {
    let mut table = table(Variant::Hidden, seated(Seating::Both));
    let mut put = |text: &str| table.edit_draft(Black, Edit::Put(text.parse().unwrap()));
    ["K*5i", "R*2h", "5i2h", "G*5i", "2h9i"].iter().for_each(|text| put(text).unwrap());
    for refused in ["9i9f", "7g7f", "P*1h", "K*1h"] {
        assert!(matches!(put(refused), Err(Refusal::Illegal(_))), "{refused}");
    }
    assert_eq!(table.draft(Black), drops("K*9i G*5i"));
    assert!(table.draft(White).is_empty() && table.view(Black).moves.is_empty());
    assert_eq!(table.drafted_position(White), Position::start(Variant::Hidden, Black));
    table.take_back().unwrap();
    assert_eq!(table.draft(Black), drops("K*9i"));
}

#[test]
fn the_engine_fills_a_draft_but_only_its_owner_confirms_it() {
    let mut table = table(Variant::Hidden, seated(Seating::Side(White)));
    settle(&mut table);
    table.edit_draft(White, Edit::Put("K*1a".parse().unwrap())).unwrap();
    table.edit_draft(White, Edit::Fill).unwrap();
    settle(&mut table);
    assert_eq!((table.draft(White).len(), table.draft(White)[0]), (11, "K*1a".parse().unwrap()));
    assert!(table.open_game().is_none() && table.drafted_position(White).placed(Black).is_empty());
    assert_eq!(table.command(White, Command::Hint), Err(Refusal::NoSetup));
    let too_many = [table.draft(White), &drops("K*5i")].concat();
    assert!(table.edit_draft(White, Edit::Replace(too_many)).is_err());

    table.edit_draft(White, Edit::Confirm).unwrap();
    assert_eq!(table.open_game().unwrap().moves().len(), 22);
    assert_eq!(table.take_back(), Err(Refusal::Revealed));
}

#[test]
fn a_confirmed_set_up_that_is_still_secret_becomes_a_draft_again() {
    let formation = drops("K*5i R*2h B*8h G*4i G*6i S*3i S*7i N*2i N*8i L*1i L*9i");
    let mut table = table(Variant::Hidden, Terms::default());
    table.edit_draft(Black, Edit::Replace(formation.clone())).unwrap();
    table.edit_draft(Black, Edit::Confirm).unwrap();
    while table.view(Black).moves.len() < 13 {
        table.advance(SHORT).unwrap();
    }
    table.take_back().unwrap();
    assert_eq!((table.draft(Black), table.view(Black).moves.len()), (&formation[..], 0));
}

#[test]
fn a_rematch_keeps_the_part_that_a_person_had_not_the_side() {
    let mut table = table(Variant::Tenbin, seated(Seating::Chooser));
    settle(&mut table);
    table.command(White, Command::Do(Deed::Choose(Black))).unwrap();
    let mut again = table.rematch(thinker(SHORT)).unwrap();
    settle(&mut again);
    assert_eq!(again.view(again.side_at_screen()).task, Task::ChooseSide);
}
