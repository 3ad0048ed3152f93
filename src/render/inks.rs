//! The colours that mean something on a map.

use crate::{analysis::RegionRole, level::Tone, params::Colour, random::scramble};

pub const MANDATORY: Colour = Colour::hex(0xf5b841);
pub const REQUIRED: Colour = Colour::hex(0xa3e05a);
pub const DEAD_END: Colour = Colour::hex(0x4cc9c9);
pub const OPTIONAL: Colour = Colour::hex(0x9aa4b8);
pub const ALARM: Colour = Colour::hex(0xff6b6b);
pub const TRAP: Colour = Colour::hex(0xe879f9);
pub const MISSING_ART: Colour = Colour::hex(0xfff04d);
pub const PATH: Colour = Colour::hex(0x8fe3ff);
pub const TIGHT: Colour = Colour::hex(0xff9147);
pub const LINK: Colour = Colour::hex(0xdfe5f0);
/// The dark colour behind icons and numbers, so that they can be read on any tile.
pub const BACKING: Colour = Colour::hex(0x0e1014);

pub fn of_role(role: RegionRole) -> Colour {
    match role {
        RegionRole::Mandatory => MANDATORY,
        RegionRole::Required => REQUIRED,
        RegionRole::DeadEnd => DEAD_END,
        RegionRole::Optional => OPTIONAL,
        RegionRole::CutOff => ALARM,
    }
}

pub fn of_tone(tone: Tone) -> Colour {
    Colour::hex(match tone {
        Tone::Searched => 0x8d7bd6,
        Tone::Weighed => 0xffa94d,
        Tone::Chosen => 0x6ef0a0,
    })
}

/// A colour that tells a region from its neighbours.
pub fn of_region(id: usize) -> Colour {
    let [r, g, b, ..] = scramble(id as u64).to_le_bytes();
    Colour([r, g, b].map(|channel| 70 + channel / 3 * 2))
}

/// The heat map's colour for a value: dark at 0 and bright at 1, so that the order can be read
/// without colour vision.
pub fn heat(value: f32) -> Colour {
    const STOPS: [u32; 6] = [0x14112b, 0x3f2378, 0x8a2f80, 0xd44f63, 0xf7984d, 0xfcf3b8];
    let at = value.clamp(0.0, 1.0) * (STOPS.len() - 1) as f32;
    let below = (at as usize).min(STOPS.len() - 2);
    Colour::hex(STOPS[below]).mix(Colour::hex(STOPS[below + 1]), at - below as f32)
}
