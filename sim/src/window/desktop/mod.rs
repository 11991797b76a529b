//! The window as the desktop sees it: its pixels, its keys and its focus.
//!
//! Any call here may end the program without returning. Xlib does so when it loses the display, and
//! macOS on Quit in the menu.

#[cfg(all(unix, not(target_os = "macos")))]
mod layout;

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow};
use minifb::{InputCallback, Key, ScaleMode, Window, WindowOptions};

use super::controls::KeyEvent;
use super::screen::Screen;
use crate::system;

/// What has happened since the last look.
pub struct Events {
    pub keys: Vec<KeyEvent>,
    /// Whether the window has had the focus, and lost it. With no window manager it never has it.
    pub is_left: bool,
    pub size: (usize, usize),
}

/// Hears every key event, where polling would miss a press and release between two frames.
#[derive(Clone, Default)]
struct KeyListener(Rc<RefCell<Vec<KeyEvent>>>);

impl InputCallback for KeyListener {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: Key, down: bool) {
        let mut events = self.0.borrow_mut();
        #[cfg(windows)]
        events.push(KeyEvent::new(Key::LeftAlt, system::windows::is_alt_down()));
        events.push(KeyEvent::new(key, down));
    }
}

pub struct Desktop {
    #[cfg(all(unix, not(target_os = "macos")))]
    x11: Option<system::x11::Connection>,
    window: Window,
    listener: KeyListener,
    has_had_focus: bool,
    title: String,
}

impl Desktop {
    /// This must be called before the program starts a thread.
    pub fn open(width: usize, height: usize) -> Result<Self> {
        #[cfg(all(unix, not(target_os = "macos")))]
        system::x11::disable_input_method();

        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::Stretch,
            ..WindowOptions::default()
        };
        let mut window = Window::new("Rotor", width, height, options).map_err(|error| {
            anyhow!(
                "cannot open a window ({error}). With no display, use `rotor run`, \
                 as in `rotor run rotor --frames 500 --png rotor.png`"
            )
        })?;
        window.set_target_fps(0);
        let listener = KeyListener::default();
        window.set_input_callback(Box::new(listener.clone()));
        Ok(Desktop {
            #[cfg(all(unix, not(target_os = "macos")))]
            x11: system::x11::Connection::open(&window),
            window,
            listener,
            has_had_focus: false,
            title: String::new(),
        })
    }

    /// None once the window has been closed.
    pub fn poll(&mut self) -> Option<Events> {
        self.window.update();
        if !self.is_open() {
            return None;
        }
        let has_focus = self.has_focus();
        self.has_had_focus |= has_focus;
        Some(Events {
            keys: self.take_keys(),
            is_left: self.has_had_focus && !has_focus,
            size: self.window.get_size(),
        })
    }

    pub fn show(&mut self, screen: &Screen, game_title: &str) -> Result<()> {
        let title = format!("{} - Rotor", game_title.replace(char::is_control, ""));
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
        let [width, height] = screen.size();
        self.window
            .update_with_buffer(screen.pixels(), width, height)
            .context("cannot draw in the window")
    }

    fn is_open(&self) -> bool {
        #[cfg(all(unix, not(target_os = "macos")))]
        if system::x11::window_is_gone() {
            return false;
        }
        self.window.is_open()
    }

    fn has_focus(&self) -> bool {
        cfg_select! {
            target_os = "macos" => { system::macos::has_focus(&self.window) }
            _ => { self.window.is_active() }
        }
    }

    fn take_keys(&self) -> Vec<KeyEvent> {
        let keys = self.listener.0.take();
        #[cfg(all(unix, not(target_os = "macos")))]
        if let Some(x11) = &self.x11 {
            let mut keys = keys;
            keys.retain(|event| !layout::types_a_character(event.key));
            keys.extend(x11.take_keys().iter().filter_map(layout::translate));
            return keys;
        }
        keys
    }
}
