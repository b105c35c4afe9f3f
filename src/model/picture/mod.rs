//! How a model looks on a trace's page. No search reads any of this.

mod figure;
mod filling;
mod mark;
mod view;

use std::sync::Arc;

pub(crate) use self::figure::{Figure, Picture};
pub use self::filling::Filling;
pub use self::mark::Mark;
pub(crate) use self::mark::MarkKind;
use self::view::Shown;
pub use self::view::View;
use super::Model;

/// What a model has said of its looks.
#[derive(Clone, Default)]
pub(super) struct Looks {
    picture: Picture,
    /// Its first edges or links, if they came before any grid. They are drawn unless it shows something else.
    lines: Option<Figure>,
}

impl Model {
    /// Names the model in its traces. Otherwise it goes by the source file of its first rule.
    pub fn title(&mut self, title: impl Into<String>) {
        Arc::make_mut(&mut self.looks).picture.title = Some(title.into());
    }

    /// Says how a trace's page draws some variables, or adds a [`Mark`] that belongs to no rule.
    ///
    /// All views of cells and lines lie on one board. A model that shows none has its first grid, edges
    /// or links drawn.
    ///
    /// ```
    /// use backtrail::{Model, View};
    ///
    /// let mut model = Model::new();
    /// let rows = model.ints("queen", 8, 0..8);
    /// model.show(View::columns(&rows, "♛"));
    /// ```
    ///
    /// # Panics
    /// If it has a variable of another model.
    #[track_caller]
    pub fn show(&mut self, view: impl Into<View>) {
        self.draw(None, view.into());
    }

    /// As [`show`](Self::show), in a layer that the page has a switch for. It suits working variables, which
    /// the reasons mention but the answer does not. A layer's cells take the place of the board's, and lie
    /// under its lines and marks. Views with one `name` make one layer.
    ///
    /// ```
    /// use backtrail::Model;
    ///
    /// let mut model = Model::new();
    /// let sea = model.named("sea").bool_grid(5, 5);
    /// let island = model.named("island").grid(5, 5, 0..=3);
    /// model.show(&sea);
    /// model.show_layer("Islands", &island);
    /// ```
    ///
    /// # Panics
    /// If it has a variable of another model.
    #[track_caller]
    pub fn show_layer(&mut self, name: impl Into<String>, view: impl Into<View>) {
        self.draw(Some(name.into()), view.into());
    }

    #[track_caller]
    fn draw(&mut self, layer: Option<String>, View { shown, vars, .. }: View) {
        assert!(vars.iter().all(|&var| self.owns(var)), "the view has a variable of another model");
        self.expose(vars);
        let mut picture = &mut Arc::make_mut(&mut self.looks).picture;
        if let Some(name) = layer {
            picture = picture.layer(name);
        }
        match shown {
            Shown::Figure(figure) => picture.add(figure),
            Shown::Mark(mark) => picture.marks.push(mark),
        }
    }

    /// Draws `mark` on the board for the rule that was added last. It lights up when that rule acts.
    ///
    /// ```
    /// use backtrail::{Mark, Model, sum};
    ///
    /// let mut model = Model::new();
    /// let grid = model.grid(4, 4, 1..=4);
    /// let cage = [(0, 0), (0, 1)];
    /// model.rule("the 7 cage", sum(grid.region(cage)).eq(7));
    /// model.mark(Mark::cage(cage).text(7));
    /// ```
    pub fn mark(&mut self, mark: Mark) {
        let latest = self.rules().len().checked_sub(1);
        match latest {
            Some(latest) => self.mark_rule(latest, mark),
            None => self.show(mark),
        }
    }

    /// As [`mark`](Self::mark), for the rule with this [index](crate::Label::index).
    ///
    /// # Panics
    /// If there is no such rule.
    #[track_caller]
    pub fn mark_rule(&mut self, index: usize, mark: Mark) {
        assert!(index < self.rules().len(), "there is no rule {index} to mark");
        Arc::make_mut(&mut self.looks).picture.marks.push(mark.of_rule(Some(index)));
    }

    /// Has `view` drawn in place of a first grid, if neither has been declared yet.
    pub(super) fn lay_out_lines(&mut self, view: impl Into<View>) {
        if let (None, None, Shown::Figure(figure)) =
            (self.board(), &self.looks.lines, view.into().shown)
        {
            Arc::make_mut(&mut self.looks).lines = Some(figure);
        }
    }

    pub(crate) fn picture(&self) -> Picture {
        let mut picture = self.looks.picture.clone();
        if picture.figures.is_empty() {
            picture.figures.extend(self.looks.lines.clone());
        }
        let file = self.rules().next().and_then(|first| first.file().rsplit(['/', '\\']).next());
        picture.title = picture.title.or(file.map(str::to_owned));
        picture
    }
}
