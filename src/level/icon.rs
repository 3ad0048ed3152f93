//! The pictures that an entity can have.

use crate::params::choice;

choice! {
    /// The picture of an entity on the map.
    #[derive(Copy, Eq, PartialOrd, Ord)]
    pub enum Icon {
        /// A plain disc.
        Dot,
        /// A flag, as on the start.
        Flag,
        /// Stairs, as on the exit.
        Stairs,
        /// A key.
        Key,
        /// A padlock.
        Lock,
        /// A skull.
        Skull,
        /// A skull with horns.
        Horns,
        /// A bat.
        Bat,
        /// A bomb.
        Bomb,
        /// A gem.
        Gem,
        /// A heart.
        Heart,
        /// A chest.
        Chest,
        /// A star.
        Star,
        /// A sprout.
        Plant,
        /// A figure with its arms out.
        Figure,
        /// A computer rack.
        Rack,
        /// A lever.
        Lever,
        /// A barred gate.
        Gate,
        /// A plate in the floor.
        Plate,
        /// An open book.
        Book,
        /// A flame.
        Flame,
        /// A plain door.
        Door,
        /// A short key.
        SmallKey,
        /// A door with a keyhole.
        Keyhole,
        /// An arrow. On a one-way door it points the way through.
        Arrow,
        /// An arrow with a bolt across its tail, as on a shortcut.
        BoltedArrow,
        /// A question mark.
        Secret,
        /// A crystal on a stand, as on a switch.
        Crystal,
        /// A raised block.
        Block,
        /// A block that is sunk into the floor.
        SunkenBlock,
        /// A pair of flippers.
        Flippers,
        /// A bed.
        Bed,
        /// A table.
        Table,
        /// A chair.
        Chair,
        /// A barrel.
        Barrel,
    }
}
