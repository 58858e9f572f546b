//! Writing an analysis into its record, in place of any that we wrote there before.

use super::review::{Assessment, Judgement, Notation, Review, Verdict};
use super::text::{percentage, score_text};
use crate::language::Language;
use crate::record::evaluation::{self, seen_by};
use crate::record::{Format, Note, Record, Variation};
use crate::search::Report;
use crate::types::Color;

const NAME: &str = "Komagumi";
/// Begins each comment that we write for people.
const MARK: &str = "[Komagumi]";
/// Follows each of our scores in CSA, to tell it from those of the players.
const SIGNATURE: &str = "[Komagumi] depth";

/// Adds scores, best lines, verdicts and better moves, as a record in `format` holds them.
/// `review` is of the record's main line.
pub(crate) fn annotate(record: &mut Record, review: &Review, format: Format, language: Language) {
    erase(record);
    let engine = free_engine_number(record);
    let start = &mut record.notes[0].comments;
    start.extend(Color::ALL.map(|color| summary_comment(review, color, language)));
    if format != Format::Csa {
        start.push(evaluation::engine_comment(engine, &format!("{NAME} {}", env!("CARGO_PKG_VERSION"))));
    }
    for ((before, verdict), note) in review.steps().zip(&mut record.notes[1..]) {
        let is_named = verdict.judgement().is_some() || verdict.misses_mate();
        let Some(better) = verdict.better.as_ref().filter(|_| is_named) else { continue };
        note.comments.push(verdict_comment(before, verdict, better, language));
        // GUIs merge two variations that begin alike.
        let is_new =
            |first| note.variations.iter().all(|own| own.steps.first().is_none_or(|step| step.0 != first));
        if format != Format::Csa && better.moves.first().is_some_and(|&first| is_new(first)) {
            note.variations.push(variation(before, better, language));
        }
    }
    for (Assessment { position, lines, .. }, note) in review.assessments.iter().zip(&mut record.notes) {
        // Of several scores under one move, GUIs draw the last, so only the best line is written.
        let Some(best) = lines.first() else { continue };
        note.comments.push(evaluation::analysis_comment(format, engine, position, best));
        if format == Format::Csa {
            note.comments
                .push(format!("{SIGNATURE} {}/{}, {} nodes", best.depth, best.selective_depth, best.nodes));
        }
    }
}

/// Removes what [`annotate`] added. A variation of ours that the user has worked on becomes theirs.
fn erase(record: &mut Record) {
    let engines = record.notes[0].comments.iter().filter_map(|comment| evaluation::named_engine(comment));
    let ours: Vec<u32> =
        engines.filter(|(_, name)| name.starts_with(NAME)).map(|(number, _)| number).collect();
    for note in record.notes.iter_mut().chain([&mut record.closing]) {
        let comments = std::mem::take(&mut note.comments);
        let is_signed =
            |index: usize| comments.get(index + 1).is_some_and(|next| next.starts_with(SIGNATURE));
        let is_ours = |index, comment: &str| {
            comment.starts_with(MARK)
                || (evaluation::is_csa_score(comment) && is_signed(index))
                || engine_number(comment).is_some_and(|number| ours.contains(&number))
        };
        let kept = comments.iter().enumerate().filter(|(index, comment)| !is_ours(*index, comment));
        note.comments = kept.map(|(_, comment)| comment.clone()).collect();
        note.variations.retain(|variation| !is_untouched(variation));
        for (_, note) in note.variations.iter_mut().flat_map(|variation| &mut variation.steps) {
            note.comments.retain(|comment| !comment.starts_with(MARK));
        }
    }
}

/// Ours have a mark on their first move and on their last, so that one that was extended shows it.
/// The times that a GUI adds when it saves do not count.
fn is_untouched(variation: &Variation) -> bool {
    let holds = |note: &Note, marks: usize| {
        let Note { comments, asides, bookmarks, variations, .. } = note;
        let is_bare = asides.is_empty() && bookmarks.is_empty() && variations.is_empty();
        is_bare && comments.len() == marks && comments.iter().all(|comment| comment.starts_with(MARK))
    };
    let Some(last) = variation.steps.len().checked_sub(1) else { return false };
    let mut notes = variation.steps.iter().map(|(_, note)| note).enumerate();
    notes.all(|(index, note)| holds(note, usize::from(index == 0 || index == last)))
        && variation.ending.is_none()
        && variation.closing.iter().all(|note| holds(note, 0))
}

fn engine_number(comment: &str) -> Option<u32> {
    evaluation::analysing_engine(comment).or(evaluation::named_engine(comment).map(|(number, _)| number))
}

/// Other engines' analyses keep their numbers.
fn free_engine_number(record: &Record) -> u32 {
    let comments = record.notes.iter().flat_map(|note| &note.comments);
    let taken: Vec<u32> = comments.filter_map(|comment| engine_number(comment)).collect();
    (0..).find(|number| !taken.contains(number)).expect("there are more numbers than comments")
}

fn variation(from: &Assessment, line: &Report, language: Language) -> Variation {
    let moves = evaluation::legal_part(&from.position, &line.moves);
    let mut steps: Vec<_> = moves.iter().map(|&mv| (mv, Note::default())).collect();
    if let Some((_, last)) = steps.last_mut() {
        last.comments =
            vec![format!("{MARK} {}", language.pick("The line ends here.", "読み筋はここまで。"))];
    }
    if let Some((_, first)) = steps.first_mut() {
        let label = language.pick("The better move:", "最善手：");
        first.comments = vec![format!("{MARK} {label} {}", blacks_score(from, line))];
    }
    Variation { steps, ..Variation::default() }
}

fn blacks_score(from: &Assessment, line: &Report) -> String {
    score_text(seen_by(Color::Black, line.score, from.position.side_to_move()))
}

fn verdict_comment(before: &Assessment, verdict: &Verdict, better: &Report, language: Language) -> String {
    let judgement = verdict.judgement().map(|judgement| match judgement {
        Judgement::Inaccuracy => language.pick("?! inaccuracy", "疑問手"),
        Judgement::Mistake => language.pick("? mistake", "悪手"),
        Judgement::Blunder => language.pick("?? blunder", "大悪手"),
    });
    let miss = verdict.misses_mate().then(|| language.pick("missed mate", "詰み逃し"));
    let name = Vec::from_iter(judgement.into_iter().chain(miss)).join(language.pick(", ", "・"));
    let [best, played] = [better.score, verdict.score].map(|score| percentage(Some(score.winning_chance())));
    let line = match &better.moves[..] {
        [] => language.pick("to declare the win", "入玉宣言").to_owned(),
        moves => before.spell(moves, Notation::Japanese).join(" "),
    };
    match language {
        Language::English => format!("{MARK} {name}: winning chance {best} → {played}. Better was {line}"),
        Language::Japanese => format!("{MARK} {name}：勝率 {best} → {played}。最善は {line}"),
    }
}

fn summary_comment(review: &Review, color: Color, language: Language) -> String {
    let (side, sum) = (language.side(color), review.statistics(color));
    let (rate, loss) = (percentage(sum.match_rate()), percentage(sum.average_loss()));
    let figures = [
        (language.pick("match rate", "一致率"), format!("{rate} ({}/{})", sum.matches, sum.moves)),
        (language.pick("average loss", "平均損失"), loss),
        (language.pick("inaccuracies", "疑問手"), sum.inaccuracies.to_string()),
        (language.pick("mistakes", "悪手"), sum.mistakes.to_string()),
        (language.pick("blunders", "大悪手"), sum.blunders.to_string()),
        (language.pick("missed mates", "詰み逃し"), sum.missed_mates.to_string()),
    ];
    let figures = figures.map(|(label, figure)| format!("{label} {figure}")).join(language.pick(", ", "、"));
    format!("{MARK} {side}{}{figures}", language.pick(": ", "："))
}
