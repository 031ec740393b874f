//! Every rule: its field, its default and its row. ARCHITECTURE.md tells how to add one.

use super::choices::{Again, Chains, Overshoot, Quiz, Third};
use super::{Form, Rule, serialize_rolls};
use crate::diagnostic::words::{either, joined};
use crate::diagnostic::{Diagnostic, Setting};
use crate::game::die::Die;
use crate::game::{Chance, Game, parse};

/// From one list of the rules, defines those in force and those that somebody chose.
macro_rules! rules {
    ($(#[doc = $doc:literal] $(#[$meta:meta])* $setting:ident => $field:ident: $type:ty = $default:expr,)+) => {
        /// The rules in force in a [`Game`](crate::Game).
        #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
        #[non_exhaustive]
        pub struct Rules {
            $(#[doc = $doc] $(#[$meta])* pub $field: $type,)+
        }

        /// The rules that somebody chose, in a file, a flag or a call. The rest take their defaults.
        #[derive(Clone, Debug, Default, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct RuleOverrides {
            $(#[doc = $doc] pub $field: Option<$type>,)+
            /// The 6 of `again = 6`, which the check compares with the die.
            pub(crate) again_on: Option<u32>,
            /// Why some values could not be read.
            pub(crate) faults: Vec<(Setting, Diagnostic)>,
        }

        impl Rules {
            /// What was chosen, and the defaults for the rest.
            pub(crate) fn new(chosen: &RuleOverrides) -> Self {
                Self { $($field: chosen.$field.clone().unwrap_or_else(|| $default),)+ }
            }

            /// The choices that make these rules.
            pub(crate) fn as_chosen(&self) -> RuleOverrides {
                RuleOverrides { $($field: Some(self.$field.clone()),)+ ..RuleOverrides::default() }
            }

            /// Whether every rule but those that are `known` has its default. A shortcut that holds only
            /// under some rules asks this, and so is not taken under a rule that is added later.
            pub(crate) fn use_only(&self, known: &[Setting]) -> bool {
                $((known.contains(&Setting::$setting) || self.$field == $default))&&+
            }
        }

        impl RuleOverrides {
            /// Whether a rule was chosen.
            pub(crate) fn has(&self, setting: Setting) -> bool {
                $((setting == Setting::$setting && self.$field.is_some()))||+
            }

            /// Takes over every choice that `other` makes.
            pub(crate) fn change(&mut self, other: &Self) {
                $(self.$field = other.$field.clone().or(self.$field.take());)+
                self.again_on = if other.again.is_some() { other.again_on } else { self.again_on };
                self.faults.extend_from_slice(&other.faults);
            }
        }
    };
}

rules! {
    /// What happens past the finish. By default, the token bounces back.
    Overshoot => overshoot: Overshoot = Overshoot::Bounce,
    /// Whether a token that bounced back from the finish takes a jump. By default, it does.
    JumpAfterBounce => jump_after_bounce: bool = true,
    /// What is rolled. By default, one six-sided die.
    Die => die: Die = Die::default(),
    /// Where tokens begin. By default, on square 0.
    Start => start: u32 = 0,
    /// What happens when a jump ends where another begins. By default, the token stops there.
    Chains => chains: Chains = Chains::Single,
    /// Which rolls earn another. By default, none.
    Again => again: Again = Again::None,
    /// What the third such roll in a row does. By default, nothing special.
    Third => third: Third = Third::Allow,
    /// The only rolls on which a token leaves the start. By default there are none, and any roll does.
    #[serde(serialize_with = "serialize_rolls")]
    Enter => enter: Vec<u32> = Vec::<u32>::new(),
    /// Whether a token that moves sends others on its new square back to the start. By default, not.
    Capture => capture: bool = false,
    /// Where a player must answer a question. By default, nowhere.
    Quiz => quiz: Vec<Quiz> = Vec::new(),
    /// The chance of a right answer. By default, 3/4.
    Success => success: Chance = Chance::default(),
}

/// The table of rules, in the order of a board file.
pub const RULES: &[Rule] = &[
    Rule {
        setting: Setting::Overshoot,
        label: "A roll past the finish",
        help: "Past the finish: bounce back, stay put, or win",
        form: Form::Words {
            words: Overshoot::NAMES,
            meanings: &["Bounces back", "Does not move", "Wins"],
        },
        read: |rules, text| text.parse().map(|word| rules.overshoot = Some(word)),
        summary: |rules| match rules.overshoot {
            Overshoot::Bounce => Some("overshoot bounces".into()),
            Overshoot::Stay => Some("overshoot stays put".into()),
            Overshoot::Win => Some("overshoot wins".into()),
        },
        instruction: |game| {
            let finish = game.board.size;
            let exactly =
                format!("the first to land exactly on {finish} wins, and a roll too high");
            match game.rules.overshoot {
                Overshoot::Bounce => Some(format!("{exactly} bounces back")),
                Overshoot::Stay => Some(format!("{exactly} does not move")),
                Overshoot::Win => Some(format!("the first to reach or pass {finish} wins")),
            }
        },
    },
    Rule {
        setting: Setting::JumpAfterBounce,
        label: "A bounce onto a jump",
        help: "A token that bounces back onto a ladder or a snake takes it",
        form: Form::Bool { on: "Takes it", off: "Stays there" },
        read: |rules, text| {
            parse::switch(text, Setting::JumpAfterBounce)
                .map(|on| rules.jump_after_bounce = Some(on))
        },
        summary: |rules| (!rules.jump_after_bounce).then(|| "no jump after a bounce".into()),
        instruction: |game| {
            let acts = game.rules.overshoot == Overshoot::Bounce && !game.rules.jump_after_bounce;
            acts.then(|| "after a bounce, take no ladder or snake".into())
        },
    },
    Rule {
        setting: Setting::Die,
        label: "Die",
        help: "Like d6, 2d6, the faces 1,1,2,3 or the weights 1:0.25,2:3/4",
        form: Form::Die,
        read: |rules, text| text.parse().map(|die| rules.die = Some(die)),
        summary: |rules| Some(format!("die {}", rules.die)),
        instruction: |game| {
            let die = game.rules.die.in_words();
            Some(format!("Take turns to roll {die} and move, going up ladders and down snakes"))
        },
    },
    Rule {
        setting: Setting::Start,
        label: "Start on square",
        help: "The square where tokens begin",
        form: Form::Square,
        read: |rules, text| parse::start(text).map(|n| rules.start = Some(n)),
        summary: |rules| (rules.start != 0).then(|| format!("start on {}", rules.start)),
        // The square itself says so.
        instruction: |_| None,
    },
    Rule {
        setting: Setting::Chains,
        label: "A jump onto a jump",
        help: "When a jump ends where another begins: stop there, or go on",
        form: Form::Words { words: Chains::NAMES, meanings: &["Stops there", "Goes on"] },
        read: |rules, text| text.parse().map(|word| rules.chains = Some(word)),
        summary: |rules| (rules.chains == Chains::Follow).then(|| "chains are followed".into()),
        instruction: |game| match game.rules.chains {
            _ if !game.board.has_chain() => None,
            Chains::Single => Some("take only one of them in a move".into()),
            Chains::Follow => Some("where one ends on another, take that too".into()),
        },
    },
    Rule {
        setting: Setting::Again,
        label: "Roll again",
        help: "Roll again after the die's highest total, or after doubles",
        form: Form::Words {
            words: Again::NAMES,
            meanings: &["Never", "On the highest roll", "On doubles"],
        },
        read: |rules, text| {
            let roll =
                parse::count(text, Setting::Again).ok().and_then(|roll| roll.try_into().ok());
            rules.again_on = roll.filter(|&roll| roll > 0);
            rules.again =
                Some(if rules.again_on.is_some() { Again::Highest } else { text.parse()? });
            Ok(())
        },
        summary: |rules| match rules.again {
            Again::None => None,
            Again::Highest => Some("the highest roll earns another".into()),
            Again::Doubles => Some("doubles earn another roll".into()),
        },
        instruction: |game| match game.rules.again {
            Again::None => None,
            Again::Highest => {
                Some(format!("after rolling {} roll again", game.rules.die.highest()))
            }
            Again::Doubles => Some("after doubles roll again".into()),
        },
    },
    Rule {
        setting: Setting::Third,
        label: "The third in a row",
        help: "The third such roll in a row: is nothing special, ends the turn, cancels the turn, \
            or sends the token back to the start",
        form: Form::Words {
            words: Third::NAMES,
            meanings: &[
                "Is nothing special",
                "Ends the turn",
                "Cancels the turn",
                "Sends you to the start",
            ],
        },
        read: |rules, text| text.parse().map(|word| rules.third = Some(word)),
        summary: |rules| match rules.third {
            Third::Allow => None,
            Third::End => Some("a third in a row ends the turn".into()),
            Third::Cancel => Some("a third in a row cancels the turn".into()),
            Third::Restart => Some("a third in a row restarts".into()),
        },
        instruction: |game| match game.rules.third {
            Third::Allow => None,
            Third::End => Some("the third in a row ends your turn".into()),
            Third::Cancel => Some("the third in a row cancels your turn".into()),
            Third::Restart => Some("the third in a row sends you back to the start".into()),
        },
    },
    Rule {
        setting: Setting::Enter,
        label: "Rolls to leave the start",
        help: "Leave the start only on these rolls, like 6 or 1,6",
        form: Form::Rolls { none: "any" },
        read: |rules, text| parse::enter(text).map(|rolls| rules.enter = Some(rolls)),
        summary: |Rules { enter, .. }| {
            (!enter.is_empty()).then(|| format!("enter on a roll of {}", either(enter)))
        },
        instruction: |Game { rules: Rules { enter, .. }, .. }| {
            (!enter.is_empty())
                .then(|| format!("you need to roll {} to leave the start", either(enter)))
        },
    },
    Rule {
        setting: Setting::Capture,
        label: "Landing on a token",
        help: "Landing on other tokens sends them back to the start",
        form: Form::Bool { on: "Sends it to the start", off: "Does nothing" },
        read: |rules, text| {
            parse::switch(text, Setting::Capture).map(|on| rules.capture = Some(on))
        },
        summary: |rules| rules.capture.then(|| "tokens capture".into()),
        instruction: |game| {
            game.rules.capture.then(|| "landing on another token sends it back to the start".into())
        },
    },
    Rule {
        setting: Setting::Quiz,
        label: "Questions are asked",
        help: "Answer a question to climb ladders, to escape snakes, or to stay on labels",
        form: Form::SomeWords { words: Quiz::NAMES, none: "Nowhere" },
        read: |rules, text| parse::quiz(text).map(|quiz| rules.quiz = Some(quiz)),
        summary: |Rules { quiz, .. }| {
            (!quiz.is_empty()).then(|| format!("a quiz on {}", joined(quiz, ", ")))
        },
        instruction: |Game { rules, board, .. }| {
            let clause = |quiz: &Quiz| match quiz {
                Quiz::Ladders => "climb a ladder only after a right answer",
                Quiz::Snakes => "a right answer saves you from a snake",
                Quiz::Labels if !board.questions.is_empty() => {
                    "on a ?, answer the next card, or go back to where you were"
                }
                Quiz::Labels => "answer the question on your square, or go back to where you were",
            };
            (!rules.quiz.is_empty()).then(|| joined(rules.quiz.iter().map(clause), "; "))
        },
    },
    Rule {
        setting: Setting::Success,
        label: "Answers that are right",
        help: "In a quiz, the chance of a right answer, like 3/4, 0.7 or 70%",
        form: Form::Chance,
        read: |rules, text| text.parse().map(|chance| rules.success = Some(chance)),
        summary: |Rules { quiz, success, .. }| {
            (!quiz.is_empty()).then(|| format!("the chance of a right answer is {success}"))
        },
        // It describes the players, and tells them nothing.
        instruction: |_| None,
    },
];
