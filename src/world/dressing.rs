//! A world before its first frame, while its bodies are being dressed. That takes seconds, so it goes in steps.

use std::pin::Pin;

use super::people::{INCLUDED, People, Person};
use super::{World, afloat};
use crate::garment::Outfit;
use crate::pause::resume;
use crate::scene::{Model, Object, Scene, SceneError};

/// [`Dressing::new`], in short pieces. Pausing between them changes no result.
pub struct Building(Option<Work>);

type Work = Pin<Box<dyn Future<Output = Result<Dressing, SceneError>>>>;

impl Building {
    /// Only checks the scene.
    pub fn new(scene: Scene) -> Result<Self, SceneError> {
        admit(&scene)?;
        Ok(Self(Some(Box::pin(async { Ok(Dressing { people: People::build(&scene).await?, scene }) }))))
    }

    /// Does one piece. The last gives the result or the refusal, and after it there is nothing to advance.
    pub fn advance(&mut self) -> Result<Option<Dressing>, SceneError> {
        let over = || SceneError { place: "scene".into(), cause: "its building has ended".into() };
        let result = resume(self.0.as_mut().ok_or_else(over)?.as_mut());
        if result.is_some() {
            self.0 = None;
        }
        result.transpose()
    }
}

/// [`World::new`], in steps. Pausing between them changes no result.
#[derive(Clone, Debug)]
pub struct Dressing {
    scene: Scene,
    people: People,
}

impl Dressing {
    /// Builds the bodies, and cuts and sews their garments. All that can be refused is refused here.
    pub fn new(scene: Scene) -> Result<Self, SceneError> {
        admit(&scene)?;
        Ok(Self { people: People::new(&scene)?, scene })
    }

    /// Lets the clothes settle a little more. Gives the share that is done, which is 1 at the end.
    pub fn advance(&mut self) -> f64 {
        let gravity = self.scene.gravity.into();
        let unsettled = self.people.all_mut().iter_mut().find_map(|Person { body, outfit, .. }| {
            Some((outfit.as_mut().filter(|it| it.settled() < 1.0)?, body))
        });
        if let Some((outfit, body)) = unsettled {
            outfit.dress(body, gravity);
        }
        let outfits = || self.people.all().iter().flat_map(|it| &it.outfit);
        1.0 - outfits().map(Outfit::settled).map(|it| 1.0 - it).sum::<f64>() / outfits().count().max(1) as f64
    }

    /// Takes the steps that are left.
    pub fn finish(mut self) -> World {
        while INCLUDED && self.advance() < 1.0 {}
        World::begin(self.scene, self.people)
    }
}

/// Checks a scene, and that this build has all that it needs.
fn admit(scene: &Scene) -> Result<(), SceneError> {
    scene.check()?;
    if cfg!(feature = "starter") && scene.objects.iter().any(afloat::is_needed) {
        return Err(SceneError { place: "objects".into(), cause: "this build has no water".into() });
    }
    let is_static = |it: &Object| matches!(it, Object::Cloth(it) if it.model == Model::Breen);
    if cfg!(feature = "starter") && scene.objects.iter().any(is_static) {
        return Err(SceneError { place: "objects".into(), cause: "this build has no statics".into() });
    }
    let is_mesh = |it: &Object| matches!(it, Object::Cloth(it) if it.is_mesh());
    if cfg!(feature = "starter") && scene.objects.iter().any(is_mesh) {
        return Err(SceneError { place: "objects".into(), cause: "this build has no meshes".into() });
    }
    Ok(())
}

impl World {
    /// The new world of [`Self::scene`], without dressing again. None if a change to gravity, a body or a garment
    /// calls for that.
    pub fn restarted(&self) -> Option<Self> {
        let (now, opened) = (&self.restart, &self.history.opened);
        let is_kept = |(now, opened): (&Object, &Object)| {
            !matches!(now, Object::Body(_) | Object::Garment(_)) || now == opened
        };
        (now.gravity == opened.gravity && now.objects.iter().zip(&opened.objects).all(is_kept))
            .then(|| Self::begin(now.clone(), self.history.people.clone()))
    }
}
