//! A record's lines as a tree of positions, in which they are easy to change. Lines that begin alike
//! share their nodes, so that moves alone name a place.

use crate::game::Game;
use crate::record::{Ending, MAX_DEPTH, Note, Record, Variation};
use crate::types::Move;
use crate::web::phrase::{Answer, Phrase};

/// The page is sent them all.
const MAX_MOVES: usize = 20_000;

/// The start is the first node. A removed node stays, but is no longer anyone's child.
pub(super) struct Tree {
    pub nodes: Vec<Node>,
}

#[derive(Default)]
pub(super) struct Node {
    /// Without its variations.
    pub note: Note,
    /// The first goes on with the node's own line, unless that is `closed`.
    pub children: Vec<(Move, usize)>,
    pub closed: bool,
    /// Lines without a move, such as a resignation here. If it is `closed`, the first ends its own line.
    pub ends: Vec<End>,
}

pub(super) struct End {
    pub note: Note,
    pub ending: Option<Ending>,
}

fn bare(note: &Note) -> Note {
    let Note { comments, asides, bookmarks, time_ms, score, variations: _ } = note;
    let (comments, asides, bookmarks) = (comments.clone(), asides.clone(), bookmarks.clone());
    Note { comments, asides, bookmarks, time_ms: *time_ms, score: *score, variations: Vec::new() }
}

impl Tree {
    pub fn of(record: &Record) -> Tree {
        let mut tree = Tree { nodes: vec![Node { note: bare(&record.notes[0]), ..Node::default() }] };
        let steps = record.game.moves().iter().copied().zip(record.notes[1..].iter().cloned()).collect();
        tree.graft(
            0,
            &Variation { steps, closing: Some(record.closing.clone()), ending: record.ending.clone() },
        );
        tree
    }

    fn graft(&mut self, from: usize, line: &Variation) {
        let mut places = vec![from];
        for (mv, note) in &line.steps {
            let (count, node) = (self.nodes.len(), self.child_or_new(places[places.len() - 1], *mv));
            match &mut self.nodes[node].note {
                own if node == count => *own = bare(note),
                own => own.comments.extend(note.comments.iter().cloned()),
            }
            places.push(node);
        }
        let closing = line.closing.clone().unwrap_or_default();
        if line.ending.is_some() || !closing.is_empty() {
            let last = &mut self.nodes[places[line.steps.len()]];
            last.closed |= last.children.is_empty();
            last.ends.push(End { note: bare(&closing), ending: line.ending.clone() });
        }
        for (note, &place) in line.steps.iter().map(|(_, note)| note).chain([&closing]).zip(&places) {
            note.variations.iter().for_each(|variation| self.graft(place, variation));
        }
    }

    fn child(&self, node: usize, mv: Move) -> Option<usize> {
        self.nodes[node].children.iter().find(|child| child.0 == mv).map(|child| child.1)
    }

    fn child_or_new(&mut self, node: usize, mv: Move) -> usize {
        self.child(node, mv).unwrap_or_else(|| {
            let child = self.nodes.len();
            self.nodes.push(Node::default());
            self.nodes[node].children.push((mv, child));
            child
        })
    }

    fn find(&self, path: &[Move]) -> Answer<usize> {
        let found = path.iter().try_fold(0, |node, &mv| self.child(node, mv));
        found.ok_or_else(|| Phrase::new("The study has no such move.", "その手は棋譜にありません。"))
    }

    /// The moves must be legal.
    pub fn add(&mut self, path: &[Move]) {
        path.iter().fold(0, |node, &mv| self.child_or_new(node, mv));
    }

    pub fn remove(&mut self, path: &[Move]) -> Answer<()> {
        let (removed, parent) = (self.find(path)?, self.find(&path[..path.len().saturating_sub(1)])?);
        let parent = &mut self.nodes[parent];
        parent.children.retain(|child| child.1 != removed);
        parent.closed |= parent.children.is_empty() && !parent.ends.is_empty();
        Ok(())
    }

    /// A result that the main line then passes by becomes a variation.
    pub fn promote(&mut self, path: &[Move]) -> Answer<()> {
        self.find(path)?;
        path.iter().fold(0, |node, &mv| {
            let node = &mut self.nodes[node];
            node.children.sort_by_key(|child| child.0 != mv);
            node.closed = false;
            node.children[0].1
        });
        Ok(())
    }

    /// The text replaces all that is shown with the move, the comment on a result too.
    pub fn comment(&mut self, path: &[Move], text: &str) -> Answer<()> {
        let node = self.find(path)?;
        let node = &mut self.nodes[node];
        node.note.comments = text.trim_end().lines().map(str::to_owned).collect();
        node.ends.iter_mut().take(node.closed.into()).for_each(|end| end.note.comments.clear());
        Ok(())
    }

    pub fn check_size(&self) -> Answer<()> {
        let english = format!("A study holds at most {MAX_MOVES} moves.");
        let refusal = Phrase::new(english, format!("検討できるのは、変化を含めて{MAX_MOVES}手までです。"));
        if self.nodes.len() > MAX_MOVES + 1 { Err(refusal) } else { Ok(()) }
    }

    /// The record that has these lines, and all else from `original`.
    pub fn record(&self, original: &Record) -> Answer<Record> {
        let Variation { steps, closing, ending } = self.line(Vec::new(), 0, 0)?;
        let mut game: Game = original.game.truncated(0);
        steps.iter().for_each(|&(mv, _)| game.play_legal(mv));
        Ok(Record {
            notes: [self.nodes[0].note.clone()]
                .into_iter()
                .chain(steps.into_iter().map(|step| step.1))
                .collect(),
            closing: closing.unwrap_or_default(),
            ending: ending.or(game.outcome().map(Ending::from)),
            choice: original.choice.filter(|_| !game.position().is_placers_turn()),
            game,
            ..original.clone()
        })
    }

    /// Continues `steps`, which lead to the node `from`, to the end of their line.
    fn line(&self, mut steps: Vec<(Move, Note)>, from: usize, depth: usize) -> Answer<Variation> {
        if depth > MAX_DEPTH {
            let english = format!("Variations lie at most {MAX_DEPTH} deep.");
            return Err(Phrase::new(english, format!("変化の入れ子は{MAX_DEPTH}段までです。")));
        }
        let mut node = &self.nodes[from];
        while let Some(&(mv, next)) = node.children.first().filter(|_| !node.closed) {
            let variations = self.variations(&node.children[1..], &node.ends, depth)?;
            node = &self.nodes[next];
            steps.push((mv, Note { variations, ..node.note.clone() }));
        }
        let Some((end, others)) = node.ends.split_first() else {
            return Ok(Variation { steps, closing: None, ending: None });
        };
        let closing =
            Note { variations: self.variations(&node.children, others, depth)?, ..end.note.clone() };
        Ok(Variation { steps, closing: Some(closing), ending: end.ending.clone() })
    }

    fn variations(&self, children: &[(Move, usize)], ends: &[End], depth: usize) -> Answer<Vec<Variation>> {
        let played = |&(mv, node): &(Move, usize)| {
            self.line(vec![(mv, self.nodes[node].note.clone())], node, depth + 1)
        };
        let ended = |end: &End| {
            Ok(Variation { steps: Vec::new(), closing: Some(end.note.clone()), ending: end.ending.clone() })
        };
        children.iter().map(played).chain(ends.iter().map(ended)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::{self, Format};

    const KIF: &str = "*before\n1 ７六歩(77) (0:03/00:00:03)\n*first\n2 ３四歩(33)\n3 投了\n*why\n\
        変化：3手\n3 ２六歩(27)\n変化：2手\n2 ８四歩(83)\n3 ６八銀(79)\n変化：3手\n3 投了\n変化：1手\n1 ５六歩(57)\n";

    fn moves(text: &str) -> Vec<Move> {
        text.split(' ').map(|mv| mv.parse().unwrap()).collect()
    }

    fn kif(record: &Record) -> String {
        record::write(record, Format::Kif).unwrap()
    }

    /// As it is after saving and reading again.
    fn changed(record: &Record, change: impl FnOnce(&mut Tree)) -> Record {
        let mut tree = Tree::of(record);
        change(&mut tree);
        Record::parse(&record::write(&tree.record(record).unwrap(), Format::Jsonl).unwrap())
            .unwrap()
            .remove(0)
    }

    #[test]
    fn a_record_passes_through_a_tree_unchanged() {
        let record = Record::parse(KIF).unwrap().remove(0);
        assert_eq!(kif(&changed(&record, |_| {})), kif(&record));
        assert_eq!(kif(&record).matches("変化").count(), 4);
    }

    #[test]
    fn a_move_after_the_result_is_a_variation_and_the_result_outlives_its_promotion() {
        let record = Record::parse("1 ７六歩(77)\n2 投了\n").unwrap().remove(0);
        let path = moves("7g7f 3c3d");
        let added = changed(&record, |tree| tree.add(&path));
        assert_eq!((added.game.moves().len(), &added.ending), (1, &record.ending));
        let promoted = changed(&added, |tree| tree.promote(&path).unwrap());
        assert_eq!((promoted.game.moves(), &promoted.ending), (&path[..], &None));
        assert_eq!(kif(&changed(&promoted, |tree| tree.remove(&path).unwrap())), kif(&record));
    }

    #[test]
    fn variations_may_lie_as_deep_as_a_file_can_hold_and_no_deeper() {
        let record = Record::parse("startpos").unwrap().remove(0);
        let (mut tree, mut path) = (Tree::of(&record), Vec::new());
        for (depth, mv) in (1..=MAX_DEPTH + 1).zip(moves("5i5h 5a5b 5h5i 5b5a").into_iter().cycle()) {
            tree.add(&[&path[..], &moves(if depth % 2 == 1 { "1g1f" } else { "1c1d" })].concat());
            path.push(mv);
            tree.add(&path);
            let Ok(deep) = tree.record(&record) else { return assert_eq!(depth, MAX_DEPTH + 1) };
            assert!(Tree::of(&changed(&deep, |_| {})).find(&path).is_ok(), "{depth}");
        }
        panic!("nothing was too deep");
    }
}
