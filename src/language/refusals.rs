//! Why a table has not obeyed a command.

use super::Language;
use crate::table::Refusal;

impl Language {
    pub fn refusal(self, refusal: &Refusal) -> String {
        if self == Language::English {
            return refusal.to_string();
        }
        match refusal {
            Refusal::GameOver => "対局は終わっています".into(),
            Refusal::EnginesSide => "その側はエンジンが指します".into(),
            Refusal::NotYourTurn => "あなたの手番ではありません".into(),
            Refusal::Illegal(illegal) => self.illegal_move(illegal),
            Refusal::ChoiceDue => "先に、先手か後手かを選んでください".into(),
            Refusal::NoChoice => "今は先後を選ぶ場面ではありません".into(),
            Refusal::NoDeclaration => "このゲームに入玉宣言はありません".into(),
            Refusal::CannotDeclare(points) => format!(
                "宣言するには、玉とほかの10枚が敵陣にあり、王手がかかっておらず、\
                 それらと持ち駒で{points}点（飛と角は5点、ほかは1点）が必要です"
            ),
            Refusal::NoSetup => "配置はもう終わっています".into(),
            Refusal::NoEngine => "エンジンは対局していません".into(),
            Refusal::NothingToUndo => "戻せる手がありません".into(),
            Refusal::Revealed => "公開された配置は戻せません".into(),
        }
    }
}
