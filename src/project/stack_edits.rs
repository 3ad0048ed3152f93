//! Moves, groups and shares the entries of a stack, which are given by their indices in it.

use std::path::Path;

use super::{Address, Home, Node, Project, ProjectText, Stack, comments, save::file_text};
use crate::{
    Error,
    files::relative,
    params::{Linked, Tree, words},
    passes::{AnyPass, Group, SharedFile, SharedGroup},
};

impl Address {
    /// The address of the next node in the same list.
    fn next(mut self) -> Self {
        self.positions.last_mut().into_iter().for_each(|position| *position += 1);
        self
    }

    fn inside(mut self, position: usize) -> Self {
        self.positions.push(position);
        self
    }
}

impl Stack<'_> {
    pub fn index_at(&self, address: &Address) -> Option<usize> {
        (0..self.len()).find(|&index| self.address(index).as_ref() == Some(address))
    }

    /// The group of an entry, if its passes are written within it and the project can change them.
    pub fn own_group(&self, index: usize) -> Option<&Group> {
        match &self.get(index)?.node.pass {
            AnyPass::Group(group) if group.uses.is_empty() && self[index].home != Home::File => {
                Some(group)
            }
            _ => None,
        }
    }

    /// The place at the end of a group's own passes.
    pub fn end_of_group(&self, index: usize) -> Option<Address> {
        Some(self.address(index)?.inside(self.own_group(index)?.passes.len()))
    }

    /// The place after an entry and all within it, or else at the end of the stack. The passes of a shared
    /// file cannot be added to, so the place after one of those is after their group.
    pub fn place_after(&self, index: Option<usize>) -> Address {
        let inward = index
            .filter(|&it| it < self.len())
            .map(|it| [it].into_iter().chain(self.groups_of(it)));
        let own = inward.into_iter().flatten().find(|&it| self[it].home != Home::File);
        let end = || Address::in_stack(self.iter().filter(|entry| entry.parent.is_none()).count());
        own.and_then(|own| self.address(own)).map_or_else(end, Address::next)
    }

    /// The place for a new pass, which shows right under an entry. That is within an open group.
    pub fn place_under(&self, index: Option<usize>) -> Address {
        let open = index.filter(|&it| self.own_group(it).is_some_and(|group| !group.folded));
        open.and_then(|it| self.address(it))
            .map_or_else(|| self.place_after(index), |it| it.inside(0))
    }

    /// The place one step up or down from an entry. It goes into an open group, and out of one at its end.
    pub fn place_beside(&self, index: usize, is_down: bool) -> Option<Address> {
        let (own, parent) = (self.address(index)?, self[index].parent);
        let is_sibling = |&other: &usize| self[other].parent == parent;
        let sibling = match is_down {
            true => (index + 1..self.len()).find(is_sibling),
            false => (0..index).rfind(is_sibling),
        };
        let is_open = |group| self.own_group(group).is_some_and(|it| !it.folded);
        match (sibling, is_down) {
            _ if own.home == Home::File => None,
            (Some(group), true) if is_open(group) => Some(self.address(group)?.inside(0)),
            (Some(group), false) if is_open(group) => self.end_of_group(group),
            (Some(other), _) => self.address(other).map(|it| if is_down { it.next() } else { it }),
            (None, _) => {
                let group = self.address(parent.filter(|&it| self.own_group(it).is_some())?)?;
                Some(if is_down { group.next() } else { group })
            }
        }
    }
}

impl Project {
    pub(crate) fn remove_node(&mut self, index: usize) -> Option<Node> {
        let address = self.stack().address(index)?;
        Some(self.siblings_mut(&address)?.remove(*address.positions.last()?))
    }

    /// Adds a node at an address, and returns its index.
    pub(crate) fn add_node(&mut self, address: &Address, node: Node) -> Option<usize> {
        self.insert(address, vec![node])?;
        self.stack().index_at(address)
    }

    /// Moves an entry to an address of the stack as it is now, and returns its new index.
    pub(crate) fn move_node(&mut self, index: usize, mut to: Address) -> Option<usize> {
        let from = self.stack().address(index)?;
        let (&position, groups) = from.positions.split_last()?;
        if from.home == to.home && to.positions.starts_with(&from.positions) {
            return None;
        }
        self.siblings_mut(&to)?;
        let is_shifted = from.home == to.home && to.positions.starts_with(groups);
        if let Some(later) =
            to.positions.get_mut(groups.len()).filter(|it| is_shifted && **it > position)
        {
            *later -= 1;
        }
        let node = self.remove_node(index)?;
        self.add_node(&to, node)
    }

    /// Puts an entry into a new group, which takes its index.
    pub(crate) fn wrap_in_group(&mut self, index: usize) -> Option<()> {
        let id = words::unused("group", |id| self.stack().iter().any(|entry| entry.node.id == id));
        let node = self.node_mut(index)?;
        let pass = AnyPass::Group(Group { passes: vec![std::mem::take(node)], ..Group::default() });
        *node = Node { id, pass, ..Node::default() };
        Some(())
    }

    /// Puts a group's passes in its place. It is an error if the group does anything to them that would be lost.
    pub(crate) fn ungroup(&mut self, index: usize) -> Result<(), String> {
        let stack = self.stack();
        let (group, address) = stack
            .own_group(index)
            .zip(stack.address(index))
            .ok_or("it has no passes of its own")?;
        let Node { enabled, seed, depths, only_in, when, .. } = stack[index].node;
        let has_settings = !enabled || seed.is_some() || depths.is_some() || only_in.is_some();
        if has_settings || !when.is_empty() || !group.variables.is_empty() {
            return Err("its passes would lose the group's switch, seed, depths, mask or variables; clear those first".into());
        }
        let passes = group.passes.clone();
        self.remove_node(index);
        self.insert(&address, passes);
        Ok(())
    }

    /// Makes a shared group of a group's passes and variables, and has the entry use that.
    pub(crate) fn share_group(&mut self, index: usize) -> Option<()> {
        self.stack().own_group(index)?;
        let is_taken = |name: &str| self.library().all_groups().any(|group| group.name == name);
        let name = words::unused(&self.node(index)?.id, is_taken);
        let AnyPass::Group(group) = &mut self.node_mut(index)?.pass else { return None };
        let (variables, passes) =
            (std::mem::take(&mut group.variables), std::mem::take(&mut group.passes));
        group.uses.clone_from(&name);
        self.groups.push(SharedGroup { name, variables, passes });
        Some(())
    }

    /// Moves an entry's group into a shared file, which the project then includes. Returns the new text of
    /// that file, for the caller to write. `folder` is the project's.
    pub(crate) fn move_group_to(
        &mut self,
        index: usize,
        file: &Path,
        folder: &Path,
    ) -> Result<String, Error> {
        let old = file.is_file().then(|| ProjectText::file(file)).transpose()?;
        let mut shared = old.as_ref().map_or(Ok(SharedFile::default()), ProjectText::shared)?;
        self.share_group(index);
        let is_used = |group: &SharedGroup| matches!(self.node(index), Some(Node { pass: AnyPass::Group(it), .. }) if it.uses == group.name);
        let position = self.groups.iter().position(is_used);
        let mut group = self.groups.remove(
            position.ok_or_else(|| Error::invalid("this group is in a shared file already"))?,
        );
        if shared.groups.iter().any(|other| other.name == group.name) {
            return Err(Error::invalid(format!(
                "{} has a group `{}` already",
                file.display(),
                group.name
            )));
        }
        super::links::rebase(&mut group, folder, crate::files::folder_of(file));
        shared.groups.push(group);
        let path = relative(file, folder);
        if self.include.iter().all(|include| include.path != path) {
            self.include.push(Linked::new(path));
        }
        let earlier = old.and_then(|old| Tree::parse(old.text()).ok());
        Ok(file_text("", &shared, |tree| {
            earlier.into_iter().for_each(|it| comments::carry(it, tree))
        }))
    }

    /// The floor nearest to the project's on which an entry runs, if it runs on any.
    pub(crate) fn nearest_depth_for(&self, index: usize) -> Option<u32> {
        let stack = self.stack();
        let spans = [index]
            .into_iter()
            .chain(stack.groups_of(index))
            .filter_map(|it| stack[it].node.depths);
        // With one floor there are too many depths to try.
        let first = spans.map(|depths| depths.0).max().unwrap_or(1);
        let mut depths =
            Vec::from_iter(if self.floors > 1 { 1..=self.floors } else { first..=first + 20 });
        depths.push(self.depth);
        depths.sort_by_cached_key(|depth| depth.abs_diff(self.depth));
        depths.into_iter().find(|&depth| self.stack_at(depth)[index].runs)
    }

    /// Takes over what only decides how another version of the project is looked at: the level, the depth, and which
    /// groups are folded.
    pub(crate) fn take_view_of(&mut self, other: &Self) {
        if self.level != other.level {
            _ = self.set_level(&other.level);
        }
        self.depth = other.depth;
        let nodes = Node::all_of(&other.passes);
        Node::for_each(&mut self.passes, &mut |node| {
            let twin = nodes.iter().find(|twin| twin.id == node.id);
            if let (AnyPass::Group(own), Some(Node { pass: AnyPass::Group(twin), .. })) =
                (&mut node.pass, twin)
            {
                own.folded = twin.folded;
            }
        });
    }
}

#[test]
fn a_pass_steps_into_and_out_of_a_group_and_sharing_that_keeps_the_level() {
    let mut project = Project::sample("crypt").unwrap();
    let (level, ids) = (project.generate().unwrap().to_string(), |project: &Project| {
        let stack = project.stack();
        let indented = |index| "-".repeat(stack.groups_of(index).count()) + &stack[index].id;
        words::joined((0..stack.len()).map(indented), " ")
    });
    project.wrap_in_group(3).unwrap();
    let step = |project: &mut Project, index, is_down| {
        let to = project.stack().place_beside(index, is_down)?;
        project.move_node(index, to)
    };
    assert_eq!(
        [(2, true), (5, false)].map(|it| step(&mut project, it.0, it.1)),
        [Some(3), Some(5)]
    );
    assert_eq!(ids(&project), "rooms corridors group -ends -locks -guards");
    assert_eq!(project.move_node(2, Address::in_stack(2).inside(1)), None);
    assert_eq!((step(&mut project, 3, false), step(&mut project, 0, false)), (Some(2), None));

    let mut ungrouped = project.clone();
    ungrouped.ungroup(3).unwrap();
    assert_eq!(ungrouped, Project::sample("crypt").unwrap());

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("shared.ron");
    std::fs::write(&file, "(format: 2,\n// Mine.\nprops: [(name: \"urn\")])").unwrap();
    let text = project.move_group_to(3, &file, folder.path()).unwrap();
    assert!(text.contains("// Mine.") && text.contains("urn"));
    std::fs::write(&file, text).unwrap();
    project.read_links(folder.path());
    assert_eq!(ids(&project), "rooms corridors ends group -group.locks -group.guards");
    assert_eq!(project.generate().unwrap().to_string(), level);
}
