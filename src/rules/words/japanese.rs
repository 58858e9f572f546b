//! Japanese words for a game whose definition gives none.

use super::{Ruling, limited_royal_kinds};
use crate::rules::{DeclarationRule, Placement, Royal, Rules};
use crate::types::{Kind, Kinds};

pub(super) fn summary(rules: &Rules) -> String {
    let placing = rules.placement().map(|placement| {
        format!("{}{}枚の駒を置き、", if placement.secret { "相手に見せずに" } else { "" }, placement.count())
    });
    let choosing = if rules.chooses_royal() { "王にする駒を選び、" } else { "" };
    format!("{}{choosing}{size}×{size}の盤で指す", placing.unwrap_or_default(), size = rules.geometry.size)
}

pub(super) fn explanation(rules: &Rules) -> String {
    let geometry = &rules.geometry;
    let mut sentences = vec![format!("盤は{0}×{0}です。", geometry.size)];
    if let Some(placement) = rules.placement() {
        explain_placement(placement, &mut sentences);
    }
    let goal = match rules.royal {
        Royal::King => "将棋を指し、相手の玉を詰ませば勝ちです。",
        Royal::Named => "お互いに自分の駒を1枚、王（!）に指名します。将棋を指し、その駒を詰ませば勝ちです。",
        Royal::Swapped => {
            "お互いに玉と自分の駒を1枚入れ替え、その駒を王（!）にします。将棋を指し、その駒を詰ませば勝ちです。"
        }
    };
    sentences.push(format!("{goal}駒は奥の{}段で成れます。", geometry.promotion_ranks));
    sentences
        .extend(limited_royal_kinds(rules).map(|kinds| format!("王にできるのは{}だけです。", listed(kinds))));
    sentences.extend(Ruling::all_of(rules).map(|ruling| ruling_text(ruling).to_owned()));
    sentences
        .extend(rules.declaration.and_then(declaration_name).map(|rule| format!("入玉は{rule}によります。")));
    sentences.concat()
}

fn ruling_text(ruling: Ruling) -> &'static str {
    match ruling {
        Ruling::KnightPromotesEarly => "桂は奥の2段で成れます。",
        Ruling::KnightMayBeStuck => "桂は奥から2段目にも進めます。",
        Ruling::HorsesNeverPromote => "跳馬と逆馬は成れません。",
        Ruling::RoyalNeverPromotes => "王にした駒は成れません。",
        Ruling::RoyalCannotPassAttacks => "王にした駒は、相手の利きがあるマスを通過できません。",
        Ruling::RoyalPawnBarsNoDrop => "王にした歩は二歩に数えません。",
    }
}

fn declaration_name(rule: DeclarationRule) -> Option<&'static str> {
    match rule {
        DeclarationRule::Off => None,
        DeclarationRule::Points24 => Some("24点法"),
        DeclarationRule::Points27 => Some("27点法"),
        DeclarationRule::Points24Handicap => Some("24点法（落とした駒は上手の点）"),
        DeclarationRule::Points27Handicap => Some("27点法（落とした駒は上手の点）"),
        DeclarationRule::Try => Some("トライルール"),
    }
}

fn explain_placement(placement: &Placement, sentences: &mut Vec<String>) {
    let how = match (placement.secret, placement.consecutive) {
        (true, _) => "相手に見せずに",
        (false, true) => "一方ずつまとめて",
        (false, false) => "交互に",
    };
    sentences.push(format!("お互いに{}枚の駒を、{how}自陣に置きます。", placement.count()));
    if let Some(choice) = placement.choice {
        sentences.push(format!("{}からは{}枚を選び、残りは使いません。", listed(choice.kinds), choice.count));
    }
    if placement.has_placer {
        sentences.push("一方が両方の玉を置き、もう一方が先手か後手かを選びます。".to_owned());
    }
    for (kinds, when) in [(placement.first, "最初"), (placement.last, "最後")] {
        sentences.extend((!kinds.is_empty()).then(|| format!("{}は{when}に置きます。", listed(kinds))));
    }
    if !placement.one_per_file.is_empty() {
        sentences.push(format!("自分の{}は、一つの筋に1枚までです。", listed(placement.one_per_file)));
    }
}

fn listed(kinds: Kinds) -> String {
    Vec::from_iter(kinds.iter().map(Kind::japanese_name)).join("・")
}
