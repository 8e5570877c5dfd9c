//! Gives a [`Player`] what it lacks: the engine and a clock.

use crate::engine::Engine;
use crate::glue::Subscription;
use crate::view::View;
use gloo_timers::callback::Timeout;
use std::rc::Rc;
use tickline_draw::Words;
use tickline_model::{Action, Player, Status};
use tickline_trace::Link;
use yew::Callback;

/// Long enough to skip most half-typed words.
const TYPING_PAUSE_MS: u32 = 120;

pub struct Driver {
    player: Rc<Player>,
    engine: Rc<Engine>,
    send: Callback<Action>,
    next_run: Option<Timeout>,
    next_step: Option<Timeout>,
    _keys: Subscription,
}

impl Driver {
    /// The owner passes whatever `send` gets to [`Driver::apply`]. With `idle_ms`, an idle worker is dropped.
    pub fn new(link: Link, idle_ms: Option<u32>, send: Callback<Action>) -> Self {
        let on_key = send.clone();
        let mut driver = Self {
            player: Rc::new(Player::new(link)),
            engine: Rc::new(Engine::new(idle_ms, send.clone())),
            send,
            next_run: None,
            next_step: None,
            _keys: Subscription::to_keys(move |key| Action::for_key(key).map(|action| on_key.emit(action)).is_some()),
        };
        driver.run();
        driver
    }

    pub fn player(&self) -> &Player {
        &self.player
    }

    pub fn view(&self, words: &Rc<Words>) -> View {
        View { player: self.player.clone(), words: words.clone(), send: self.send.clone() }
    }

    pub fn apply(&mut self, action: Action) {
        let (run, pace) = (self.player.run, self.player.step_ms());
        if matches!(action, Action::Tick) {
            self.next_step = None;
        }
        // A new value for each change, so that the parts can compare players by address.
        let mut player = Player::clone(&self.player);
        let only_points = action.only_points();
        player.apply(action);
        if only_points && player.lanes == self.player.lanes {
            return;
        }
        self.player = Rc::new(player);
        if self.player.run != run {
            self.run();
        }
        if !self.player.playing || self.player.status == Status::Loading {
            self.next_step = None;
        } else if self.next_step.is_none() || self.player.step_ms() != pace {
            let send = self.send.clone();
            self.next_step = Some(Timeout::new(self.player.step_ms(), move || send.emit(Action::Tick)));
        }
    }

    fn run(&mut self) {
        let (engine, player) = (self.engine.clone(), self.player.clone());
        let pause = if player.is_typing() { TYPING_PAUSE_MS } else { 0 };
        self.next_run = Some(Timeout::new(pause, move || engine.ask(player.run, player.request())));
    }
}
