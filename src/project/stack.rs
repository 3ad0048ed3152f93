//! The stack at one depth, with its groups unfolded and its formulas worked out.

use std::{borrow::Cow, ops::Range};

use super::{MOST_PASSES, Node, Project};
use crate::{
    params::{
        Answer, Problem, Properties, Span,
        Step::{self, Field, Item},
        Value, Variables, assign, value_at,
        words::unknown,
    },
    passes::{AnyPass, Group, Mask, SharedGroup},
    random::stream_seed,
};

/// The list of passes that a node is written in, or in one of whose groups it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Home {
    Stack,
    /// The project's shared group of this index.
    Group(usize),
    /// A group in a shared file, which the project cannot change.
    File,
}

/// Where a node is written: its position in its home, then in the group there, and so on.
#[derive(Clone, Debug, PartialEq)]
pub struct Address {
    pub home: Home,
    pub positions: Vec<usize>,
}

impl Address {
    /// A position among the passes that are in no group.
    pub fn in_stack(position: usize) -> Self {
        Self { home: Home::Stack, positions: vec![position] }
    }
}

/// A pass or a group of the unfolded stack. Each is one stage of a generation.
pub struct Entry<'a> {
    /// The node as it is written.
    pub node: &'a Node,
    /// The node's id, which in a shared group follows that of the group's use and a dot.
    pub id: Cow<'a, str>,
    /// The index of the group that it is in.
    pub parent: Option<usize>,
    pub home: Home,
    position: usize,
    /// Whether it and its groups are switched on and meant for the depth, and then whether their `when`
    /// holds too.
    pub may_run: bool,
    pub runs: bool,
    /// Its own pinned seed, or one that follows from its group's.
    pub seed: Option<u64>,
    /// What selects its random numbers. That is its id, but a group that is used under its own name adds
    /// nothing to it, so that sharing a group leaves the level as it is.
    pub stream: Cow<'a, str>,
    /// The variables that its formulas can name. A group's include its own.
    pub variables: Variables,
    /// What is wrong with its `when` or with a group's variables, by a path from the node.
    problem: Option<Problem>,
}

/// The entries in the order in which they run, each group before its passes. They are the same at every
/// depth.
pub struct Stack<'a> {
    entries: Vec<Entry<'a>>,
    project: &'a Project,
    depth: u32,
}

impl<'a> std::ops::Deref for Stack<'a> {
    type Target = [Entry<'a>];

    fn deref(&self) -> &Self::Target {
        &self.entries
    }
}

impl<'a> Entry<'a> {
    pub fn is_group(&self) -> bool {
        matches!(self.node.pass, AnyPass::Group(_))
    }

    /// The node as a stage notes it: with all that decides its result, and nothing else.
    pub fn as_run(&self) -> Node {
        let pass = match &self.node.pass {
            AnyPass::Group(group) => {
                AnyPass::Group(Group { uses: group.uses.clone(), ..Group::default() })
            }
            _ => self.pass().into_owned(),
        };
        let Node { name, only_in, enabled, depths, .. } = self.node;
        let (id, name, only_in) = (self.id.to_string(), name.clone(), only_in.clone());
        Node { id, pass, name, only_in, enabled: *enabled, depths: *depths, ..Node::default() }
    }

    /// What a message calls the pass.
    pub fn in_message(&self) -> String {
        self.node.pass.in_message(&self.id)
    }

    /// The pass with the answers of its formulas, or the first problem by a path from the node.
    pub fn bound(&self) -> Result<Cow<'a, AnyPass>, Problem> {
        self.problem.clone().map_or(Ok(()), Err)?;
        let mut pass = Cow::Borrowed(&self.node.pass);
        for (index, (path, formula)) in self.node.bind.iter().enumerate() {
            let mut bind = || {
                if self.is_group() {
                    return Err("a group has no parameters; set its `variables`".into());
                }
                let (value, hint) = value_at(pass.to_mut().fields(), path)?;
                let answer = self.variables.value_of(formula)?;
                let refused = |cause| format!("`{formula}` gives {answer}, but {cause}");
                assign(value, hint, &answer).map_err(refused)
            };
            let problem =
                |cause| Problem::new([Field("bind"), Item(index)], format!("{path}: {cause}"));
            bind().map_err(problem)?;
        }
        Ok(pass)
    }

    /// The pass with the answers of its formulas, or as it is written if those have a problem.
    pub fn pass(&self) -> Cow<'a, AnyPass> {
        self.bound().unwrap_or(Cow::Borrowed(&self.node.pass))
    }

    /// What is wrong with the entry's formulas. Those of a pass that does not run may give anything.
    pub fn formula_problem(&self) -> Option<Problem> {
        if self.runs { self.bound().err() } else { self.problem.clone() }
    }
}

impl Project {
    pub(crate) fn stack(&self) -> Stack<'_> {
        self.stack_at(self.depth)
    }

    pub(crate) fn stack_at(&self, depth: u32) -> Stack<'_> {
        let entries = Vec::with_capacity(self.passes.len());
        let mut stack = Stack { entries, project: self, depth };
        let variables = self.variables_at(depth).0;
        stack.unfold(&self.passes, Home::Stack, None, &variables, &mut Vec::new());
        stack
    }

    /// The list that the node at an address is in, unless that is in a shared file.
    pub(crate) fn siblings_mut(&mut self, address: &Address) -> Option<&mut Vec<Node>> {
        let list = match address.home {
            Home::Stack => &mut self.passes,
            Home::Group(index) => &mut self.groups.get_mut(index)?.passes,
            Home::File => return None,
        };
        let (_, groups) = address.positions.split_last()?;
        groups.iter().try_fold(list, |list, &position| match &mut list.get_mut(position)?.pass {
            AnyPass::Group(group) => Some(&mut group.passes),
            _ => None,
        })
    }

    /// The node of an entry of the stack.
    #[cfg(feature = "app")]
    pub(crate) fn node(&self, index: usize) -> Option<&Node> {
        self.stack().entries.get(index).map(|entry| entry.node)
    }

    /// The node of an entry of the stack, unless it is written in a shared file.
    pub(crate) fn node_mut(&mut self, index: usize) -> Option<&mut Node> {
        let address = self.stack().address(index)?;
        self.siblings_mut(&address)?.get_mut(*address.positions.last()?)
    }
}

impl<'a> Stack<'a> {
    /// Adds the entries of some nodes. `used` has the shared groups that they lie within.
    fn unfold(
        &mut self,
        nodes: &'a [Node],
        home: Home,
        parent: Option<usize>,
        variables: &Variables,
        used: &mut Vec<(&'a str, usize)>,
    ) {
        for (position, node) in nodes.iter().enumerate() {
            // One entry too many is enough for the check to refuse the stack.
            if self.entries.len() > MOST_PASSES {
                return;
            }
            let (mut id, mut stream) = (Cow::from(&node.id), Cow::from(&node.id));
            if let Some(&(name, user)) = used.last() {
                let user = &self.entries[user];
                id = format!("{}.{}", user.id, node.id).into();
                if user.stream != name {
                    stream = format!("{}.{}", user.stream, node.id).into();
                }
            }
            let group = parent.map(|parent| &self.entries[parent]);
            let is_meant = node.enabled && Span::allows(node.depths, self.depth);
            let mut entry = Entry {
                node,
                parent,
                home,
                position,
                may_run: is_meant && group.is_none_or(|it| it.may_run),
                runs: is_meant && group.is_none_or(|it| it.runs),
                seed: node.seed.or_else(|| Some(stream_seed(group?.seed?, 0, &stream))),
                variables: variables.clone(),
                problem: None,
                id,
                stream,
            };
            if entry.runs && !node.when.trim().is_empty() {
                let holds = variables.work_out(&node.when).and_then(|answer| match answer {
                    Answer::Flag(holds) => Ok(holds),
                    _ => Err(format!("`{}` gives {answer}, and not true or false", node.when)),
                });
                entry.runs = holds == Ok(true);
                entry.problem = holds.err().map(|cause| Problem::new([Field("when")], cause));
            }
            self.entries.push(entry);
            if let AnyPass::Group(group) = &node.pass {
                self.unfold_group(group, used);
            }
        }
    }

    /// Adds the passes of the group that is the last entry.
    fn unfold_group(&mut self, group: &'a Group, used: &mut Vec<(&'a str, usize)>) {
        let (index, project) = (self.entries.len() - 1, self.project);
        let mut groups = project.library().all_groups().enumerate();
        let shared = groups.find(|(_, it)| !group.uses.is_empty() && it.name == group.uses);
        let entry = &mut self.entries[index];
        if used.iter().any(|&(name, _)| name == group.uses) {
            let message = format!("the shared group `{}` uses itself", group.uses);
            entry.problem = Some(Problem::new([Field("pass"), Field("uses")], message));
            return;
        }
        let (values, mut cause) = match shared {
            Some((_, shared)) => values_for(shared, &group.variables),
            None => (Cow::Borrowed(&group.variables), None),
        };
        let (variables, problems) = entry.variables.with(&values);
        cause =
            cause.or(problems.into_iter().next().map(|(_, cause)| cause)).filter(|_| entry.runs);
        let problem = cause.map(|cause| Problem::new([Field("pass"), Field("variables")], cause));
        (entry.variables, entry.problem) = (variables.clone(), entry.problem.take().or(problem));
        let Some((number, shared)) = shared else {
            let home = entry.home;
            return self.unfold(&group.passes, home, Some(index), &variables, used);
        };
        let home = if number < project.groups.len() { Home::Group(number) } else { Home::File };
        used.push((&shared.name, index));
        self.unfold(&shared.passes, home, Some(index), &variables, used);
        used.pop();
    }

    pub fn index_of(&self, id: &str) -> Option<usize> {
        self.iter().position(|entry| entry.id == id)
    }

    /// The passes that run, without their groups.
    pub fn running(&self) -> impl Iterator<Item = &Entry<'a>> + Clone {
        self.iter().filter(|entry| entry.runs && !entry.is_group())
    }

    /// The indices of the groups that an entry is in, the innermost first.
    pub fn groups_of(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self[index].parent, |&group| self[group].parent)
    }

    /// The indices of an entry and of all that are within it.
    pub fn with_contents(&self, index: usize) -> Range<usize> {
        let is_within = |entry: &&Entry| entry.parent.is_some_and(|parent| parent >= index);
        index..index + 1 + self[index + 1..].iter().take_while(is_within).count()
    }

    /// The masks of the groups that an entry is in.
    pub fn outer_masks(&self, index: usize) -> Vec<Mask> {
        self.groups_of(index).filter_map(|group| self[group].node.only_in.clone()).collect()
    }

    pub fn address(&self, index: usize) -> Option<Address> {
        let home = self.get(index)?.home;
        let is_inline = |&group: &usize| matches!(&self[group].node.pass, AnyPass::Group(group) if group.uses.is_empty());
        let inward = [index].into_iter().chain(self.groups_of(index).take_while(is_inline));
        let mut positions = Vec::from_iter(inward.map(|it| self[it].position));
        positions.reverse();
        Some(Address { home, positions })
    }

    /// Gives a problem of an entry its path from the project. One in a shared file lies at the group's use.
    pub fn locate(&self, index: usize, problem: Problem) -> Problem {
        let is_own = |&it: &usize| self[it].home != Home::File;
        let own = [index].into_iter().chain(self.groups_of(index)).find(is_own).unwrap_or(index);
        let Address { home, positions } = self.address(own).expect("the entry is in the stack");
        let mut path: Vec<Step> = match home {
            Home::Group(group) => vec![Field("groups"), Item(group)],
            _ => Vec::new(),
        };
        for (nesting, position) in positions.into_iter().enumerate() {
            path.extend((nesting > 0).then_some(Field("pass")));
            path.extend([Field("passes"), Item(position)]);
        }
        let (entry, inner) = (&self[index], &problem.path[..]);
        let subject = if entry.id.is_empty() { entry.node.pass.name() } else { &entry.id };
        let place = match inner {
            [Field("bind"), ..] => &inner[..1],
            _ => inner.strip_prefix(&[Field("pass")]).unwrap_or(inner),
        };
        let place = crate::params::path_text(place);
        let dot = if place.is_empty() { "" } else { "." };
        let message = match problem.names_its_subject && inner.is_empty() {
            true => problem.message.clone(),
            false => format!("{subject}{dot}{place}: {}", problem.message),
        };
        path.extend(if own == index { inner } else { &[] });
        Problem { path, message, names_its_subject: true }
    }
}

/// A shared group's variables with the values that one use gives them, and a message if that sets others.
fn values_for<'a>(
    shared: &'a SharedGroup,
    given: &Properties,
) -> (Cow<'a, Properties>, Option<String>) {
    let mut values = Cow::Borrowed(&shared.variables);
    if !given.is_empty() {
        values.to_mut().extend(given.clone());
    }
    let stray = given.keys().find(|name| !shared.variables.contains_key(*name));
    let known = shared.variables.keys().map(String::as_str);
    (values, stray.map(|name| unknown(&format!("variable of `{}`", shared.name), name, known)))
}

#[cfg(test)]
mod tests;
