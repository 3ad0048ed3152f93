//! Composes a run's phrases. Nothing here touches the level.

use super::{
    Run,
    column::{Column, Part},
    stride::Stride,
};
use crate::{
    level::{Role, Slope},
    passes::Shortfall,
    progress::checkpoint,
    random::Stream,
};

/// The lowest ground, which leaves room for a pit with a hazard on its bottom.
const LOWEST: i32 = 3;
/// How many phrases are tried before a stretch is left flat.
const TRIES: u32 = 12;

/// The kind of obstacle that a phrase repeats.
#[derive(Clone, Copy, PartialEq)]
pub enum Motif {
    Flat,
    Gaps,
    Steps,
    Platforms,
    Hazards,
    Slopes,
    Springs,
}

impl Motif {
    /// The tags of the phrases' rooms, in the order of the variants.
    pub const TAGS: [&str; 7] =
        ["flat", "gaps", "steps", "platforms", "hazards", "slopes", "springs"];

    pub fn tag(self) -> &'static str {
        Self::TAGS[self as usize]
    }
}

pub struct Beat {
    pub caption: String,
    pub columns: Vec<Column>,
}

pub struct Phrase {
    pub motif: Motif,
    pub difficulty: f32,
    pub beats: Vec<Beat>,
}

impl Phrase {
    fn width(&self) -> i32 {
        self.beats.iter().map(|beat| beat.columns.len() as i32).sum()
    }
}

/// How the height changes from one beat of a phrase to the next.
#[derive(Clone, Copy, PartialEq)]
enum Contour {
    Level,
    /// Each beat goes toward the height that the ground is making for.
    Onward,
    Zigzag,
}

/// What a leap lands on.
#[derive(Clone, Copy, PartialEq)]
enum Landing {
    Ground,
    Island,
    Platform,
}

/// A run as far as it has been composed.
pub struct Course<'a> {
    run: &'a Run,
    stride: &'a Stride,
    rng: &'a mut Stream,
    /// The highest ground, and the highest lookout.
    highest: i32,
    highest_lookout: i32,
    /// The height that a player has come to, and the one that the ground is making for.
    height: i32,
    goal: i32,
    /// The difficulty of the phrase in hand.
    difficulty: f32,
}

impl<'a> Course<'a> {
    /// The phrases of a run that fills a level of this size.
    pub fn compose(
        run: &'a Run,
        stride: &'a Stride,
        (width, rows): (i32, i32),
        rng: &'a mut Stream,
    ) -> Result<Vec<Phrase>, Shortfall> {
        let (end_width, least_rows) = (stride.footing + 5, LOWEST + stride.headroom);
        if width < 2 * end_width || rows < least_rows {
            return Err(Shortfall(format!(
                "a run for this body and this jump needs a level of {}×{least_rows}, not {width}×{rows}",
                2 * end_width
            )));
        }
        let highest = LOWEST + (run.relief * (rows - least_rows) as f32).round() as i32;
        let height = rng.between(LOWEST, (LOWEST + highest) / 2);
        let highest_lookout = rows - stride.headroom;
        let mut course = Self {
            run,
            stride,
            rng,
            highest,
            highest_lookout,
            height,
            goal: height,
            difficulty: 0.0,
        };

        course.difficulty = run.difficulty_at(0.0);
        let mut phrases = vec![course.end(Role::Start, end_width)];
        let mut x = end_width;
        while x < width - end_width {
            checkpoint();
            course.difficulty = run.difficulty_at((x + end_width) as f32 / width as f32);
            let (room, last) = (width - end_width - x, phrases.len() - 1);
            if let Some(phrase) = course.next_phrase(room, phrases[last].motif) {
                x += phrase.width();
                phrases.push(phrase);
            } else {
                let length = room.min(course.landing_width());
                let caption = "Level ground, where no obstacle fits".into();
                phrases[last].beats.push(Beat { caption, columns: course.ground(length) });
                x += length;
            }
        }
        phrases.push(course.end(Role::Exit, end_width));
        Ok(phrases)
    }

    fn end(&self, role: Role, width: i32) -> Phrase {
        let mut columns = self.ground(width);
        columns[width as usize / 2].spot = Some(role);
        let beats =
            vec![Beat { caption: format!("Level ground for the {}", role.word()), columns }];
        Phrase { motif: Motif::Flat, difficulty: self.difficulty, beats }
    }

    /// A phrase that is at most `room` wide, and if possible unlike the one before.
    fn next_phrase(&mut self, room: i32, before: Motif) -> Option<Phrase> {
        let (run, difficulty, height) = (self.run, self.difficulty, self.height);
        if (self.goal - height).abs() < 2 {
            let third = (self.highest - LOWEST) / 3;
            self.goal = match 2 * height < LOWEST + self.highest {
                true => self.rng.between(self.highest - third, self.highest),
                false => self.rng.between(LOWEST, LOWEST + third),
            };
        }
        let (gentle, harsh) = (1.25 - difficulty, 0.4 + difficulty);
        let motifs = [
            (Motif::Gaps, run.gaps),
            (Motif::Steps, run.steps * gentle),
            (Motif::Platforms, run.platforms * harsh),
            (Motif::Hazards, run.hazards * harsh),
            (Motif::Slopes, run.slopes * gentle),
            (Motif::Springs, run.springs),
        ];
        let weight = |&(motif, weight): &_| if motif == before { weight / 20.0 } else { weight };
        for tried in 0..TRIES {
            let &(motif, _) = self.rng.weighted(&motifs, weight)?;
            // Later tries are ever shorter, to fit what is left before the exit.
            let count = self.rng.count(run.beats).saturating_sub(tried / 2).max(1);
            let mut beats = Vec::new();
            if before != Motif::Flat {
                beats.push(self.rest());
            }
            if let Some(obstacles) = self.obstacles(motif, count) {
                beats.extend(obstacles);
                let phrase = Phrase { motif, difficulty, beats };
                if phrase.width() <= room {
                    return Some(phrase);
                }
            }
            self.height = height;
        }
        None
    }

    /// The beats of a motif, if the character and the level's height allow it.
    fn obstacles(&mut self, motif: Motif, count: u32) -> Option<Vec<Beat>> {
        match motif {
            Motif::Flat => None,
            Motif::Gaps if self.height > LOWEST + 1 && count > 1 && self.rng.chance(0.4) => {
                self.leaps(count, Landing::Island)
            }
            Motif::Gaps => self.leaps(count, Landing::Ground),
            Motif::Steps => self.steps(count),
            Motif::Platforms => {
                let has_bed = self.run.hazards > 0.0 && self.rng.chance(0.5);
                let leaps = self.leaps(count + 1, Landing::Platform);
                if has_bed { leaps.map(|it| self.over_hazards(it)) } else { leaps }
            }
            Motif::Hazards if self.stride.hurdle > 0 && self.rng.chance(0.5) => {
                Some(self.hurdles(count))
            }
            Motif::Hazards => self.leaps(count, Landing::Ground).map(|it| self.over_hazards(it)),
            Motif::Slopes => self.slopes(count),
            Motif::Springs => self.spring().map(|beat| vec![beat]),
        }
    }

    fn ground(&self, width: i32) -> Vec<Column> {
        vec![Column::of_ground(self.height); width as usize]
    }

    /// A number from `easiest` to `hardest`, by the difficulty.
    fn scaled(&self, easiest: i32, hardest: i32) -> i32 {
        easiest + ((hardest - easiest) as f32 * self.difficulty).round() as i32
    }

    fn landing_width(&self) -> i32 {
        let least = self.stride.footing + 1;
        self.scaled(least + (self.stride.gap(0) * 3 / 4).max(2), least)
    }

    /// The rise of one beat, which is at most `size` either way and keeps the ground within its range.
    fn rise(&self, contour: Contour, beat: u32, size: i32) -> i32 {
        let is_up = match contour {
            Contour::Level => return 0,
            Contour::Onward => self.goal > self.height,
            Contour::Zigzag => beat.is_multiple_of(2),
        };
        let towards = |is_up: bool| {
            (self.height + if is_up { size } else { -size }).clamp(LOWEST, self.highest)
                - self.height
        };
        if towards(is_up) == 0 { towards(!is_up) } else { towards(is_up) }
    }

    fn contour(&mut self, options: &[Contour]) -> Contour {
        options[self.rng.index(options.len())]
    }

    /// Level ground between two phrases, which may have a lookout: tiers of platforms up to a prize.
    fn rest(&mut self) -> Beat {
        let (ledge, width) = (self.stride.ledge, self.stride.footing + 2);
        let most_tiers = ((self.highest_lookout - self.height) / ledge.max(1)).min(3);
        let can_have_lookout = self.run.platforms > 0.0 && ledge >= 2 && most_tiers > 0;
        if !can_have_lookout || !self.rng.chance(self.run.prizes) {
            let length = self.landing_width() + self.rng.between(0, 2);
            return Beat { caption: format!("A rest of {length}"), columns: self.ground(length) };
        }
        let (tiers, side) = (self.rng.between(1, most_tiers), self.rng.between(0, 1));
        let shift = if tiers > 1 { width - 1 } else { 0 };
        let mut columns = self.ground(width + shift + 2);
        for tier in 1..=tiers {
            let left = 1 + (tier + side) % 2 * shift;
            for column in &mut columns[left as usize..][..width as usize] {
                column.parts.push((self.height + tier * ledge - 1, Part::Platform));
            }
            if tier == tiers {
                columns[(left + width / 2) as usize].spot = Some(Role::Item);
            }
        }
        Beat { caption: format!("A rest, under a lookout {} high", tiers * ledge), columns }
    }

    /// Leaps over gaps. The last one lands on the ground, and the others on `between`.
    fn leaps(&mut self, count: u32, between: Landing) -> Option<Vec<Beat>> {
        let Stride { ledge, least_gap, .. } = *self.stride;
        let contour =
            self.contour(&[Contour::Level, Contour::Onward, Contour::Onward, Contour::Zigzag]);
        let most_rise = self.scaled(ledge.min(1), ledge);
        let size = self.rng.between(most_rise.min(1), most_rise + 1).min(ledge);
        let has_prizes = between != Landing::Ground && self.rng.chance(self.run.prizes);
        let mut beats = Vec::new();
        for beat in 0..count {
            let rises = [self.rise(contour, beat, size), 0];
            let rise = rises.into_iter().find(|&rise| self.stride.gap(rise) >= least_gap)?;
            let widest = self.stride.gap(rise);
            let gap = self.scaled((least_gap + 1).min(widest), widest);
            self.height += rise;
            let landing = if beat + 1 == count { Landing::Ground } else { between };
            let mut columns = vec![Column::default(); gap as usize];
            columns.extend(self.landing(landing, has_prizes));
            let noun = match landing {
                Landing::Ground => "ground",
                Landing::Island => "an island",
                Landing::Platform => "a platform",
            };
            let caption = format!("A gap of {gap}, to {noun} {}", higher_or_lower(rise));
            beats.push(Beat { caption, columns });
        }
        Some(beats)
    }

    fn landing(&self, landing: Landing, has_prize: bool) -> Vec<Column> {
        let width = self.landing_width() + i32::from(landing == Landing::Island);
        let column = |x: i32| match landing {
            Landing::Ground => Column::of_ground(self.height),
            Landing::Platform => Column::default().with(self.height - 1, Part::Platform),
            Landing::Island => {
                let thickness = (x + 1).min(width - x).min(self.height - 1).min(3);
                let rock = (1..=thickness).map(|depth| (self.height - depth, Part::Rock));
                Column { parts: rock.collect(), ..Column::default() }
            }
        };
        let mut columns = Vec::from_iter((0..width).map(column));
        if has_prize && landing != Landing::Ground {
            columns[width as usize / 2].spot = Some(Role::Item);
        }
        columns
    }

    /// Gives the gaps of some leaps a bottom that is covered with the hazard.
    fn over_hazards(&self, mut beats: Vec<Beat>) -> Vec<Beat> {
        let columns = beats.iter().flat_map(|beat| &beat.columns);
        let tops = Vec::from_iter(columns.map(Column::top).filter(|&top| top > 0));
        // The ground before the first leap is at most one ledge below the first landing.
        let take_off = tops.first().map_or(LOWEST, |top| top - self.stride.ledge);
        let bottom = (tops.into_iter().fold(take_off, i32::min).max(LOWEST)) - 2;
        for beat in &mut beats {
            beat.caption += ", over a hazard";
            for column in beat.columns.iter_mut().filter(|column| column.ground == 0) {
                column.ground = bottom;
                column.parts.push((bottom, Part::Hazard));
            }
        }
        beats
    }

    fn hurdles(&mut self, count: u32) -> Vec<Beat> {
        let (width, landing) = (self.scaled(1, self.stride.hurdle), self.landing_width() + 1);
        let hazard = Column::of_ground(self.height).with(self.height, Part::Hazard);
        let beat = |_| Beat {
            caption: format!("A hazard {width} wide, on the ground"),
            columns: [vec![hazard.clone(); width as usize], self.ground(landing)].concat(),
        };
        (0..count).map(beat).collect()
    }

    fn steps(&mut self, count: u32) -> Option<Vec<Beat>> {
        let contour = self.contour(&[Contour::Onward, Contour::Onward, Contour::Zigzag]);
        let least = self.scaled(1, self.stride.ledge);
        let size = self.rng.between(least, least + 1).min(self.stride.ledge);
        let mut beats = Vec::new();
        for beat in 0..count {
            let rise = self.rise(contour, beat, size);
            if rise == 0 {
                return None;
            }
            self.height += rise;
            let caption = format!("A step to ground {}", higher_or_lower(rise));
            beats.push(Beat { caption, columns: self.ground(self.landing_width()) });
        }
        Some(beats)
    }

    fn slopes(&mut self, count: u32) -> Option<Vec<Beat>> {
        let contour = self.contour(&[Contour::Onward, Contour::Zigzag]);
        let mut beats = Vec::new();
        for beat in 0..count {
            let size = self.rng.between(1, 3);
            let rise = self.rise(contour, beat, size);
            if rise == 0 {
                return None;
            }
            let ramp = |step: i32| {
                let (foot, slope) = match rise > 0 {
                    true => (self.height + step, Slope::Right),
                    false => (self.height - step - 1, Slope::Left),
                };
                Column::of_ground(foot).with(foot, Part::Slope(slope))
            };
            let mut columns = Vec::from_iter((0..rise.abs()).map(ramp));
            self.height += rise;
            columns.extend(self.ground(self.stride.footing + 2));
            beats.push(Beat {
                caption: format!("A slope to ground {}", higher_or_lower(rise)),
                columns,
            });
        }
        Some(beats)
    }

    /// A spring that stands on the ground, at the foot of a cliff that no jump gets up.
    fn spring(&mut self) -> Option<Beat> {
        let rise = (self.stride.bounce + 1).min(self.highest - self.height);
        if self.stride.ledge == 0 || rise <= self.stride.ledge + 1 {
            return None;
        }
        let mut columns = self.ground(self.stride.footing);
        columns.push(Column::of_ground(self.height).with(self.height, Part::Spring));
        self.height += rise;
        columns.extend(self.ground(self.landing_width() + 1));
        Some(Beat { caption: format!("A spring, under a cliff of {rise}"), columns })
    }
}

fn higher_or_lower(rise: i32) -> String {
    match rise {
        0 => "at the same height".into(),
        1.. => format!("{rise} higher"),
        _ => format!("{} lower", -rise),
    }
}
