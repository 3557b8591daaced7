//! The scene's bodies with what they wear, and the commands that concern them.

use glam::DVec3;
use xxhash_rust::xxh64::Xxh64;

use super::report::absorb;
use crate::body::Body;
use crate::body::motion::Mover;
use crate::cloth::FRAME;
use crate::contact::Solid;
use crate::garment::{Outfit, Worn};
use crate::scene::{self, Command, Object, Quality, Scene, SceneError};

/// The page's first download has no room for bodies. There this is false, so all that asks it is left out.
pub const INCLUDED: bool = cfg!(not(feature = "starter"));

#[derive(Clone, Debug)]
pub struct Person {
    pub body: Body,
    pub outfit: Option<Outfit>,
    /// Whether a garment has been cut since [`People::take_altered`].
    is_altered: bool,
}

#[derive(Clone, Debug, Default)]
pub struct People(#[cfg(not(feature = "starter"))] Vec<Person>);

#[cfg(feature = "starter")]
impl People {
    pub fn new(scene: &Scene) -> Result<Self, SceneError> {
        let refusal = || SceneError { place: "objects".into(), cause: "this build has no bodies".into() };
        bodies(scene).next().map_or(Ok(Self()), |_| Err(refusal()))
    }

    pub async fn build(scene: &Scene) -> Result<Self, SceneError> {
        Self::new(scene)
    }

    #[inline(always)]
    pub fn all(&self) -> &[Person] {
        &[]
    }

    #[inline(always)]
    pub fn all_mut(&mut self) -> &mut [Person] {
        &mut []
    }
}

#[cfg(not(feature = "starter"))]
impl People {
    /// Their clothes have yet to settle.
    pub fn new(scene: &Scene) -> Result<Self, SceneError> {
        crate::pause::finish(Self::build(scene))
    }

    /// [`Self::new`], with pauses.
    pub async fn build(scene: &Scene) -> Result<Self, SceneError> {
        let under = |index: usize, error: SceneError| SceneError {
            place: format!("objects[{index}].{}", error.place),
            ..error
        };
        let (mut people, gravity) = (Self::default(), scene.gravity.into());
        for (index, settings) in bodies(scene) {
            let mut body = Body::build(settings, gravity).await.map_err(|error| under(index, error))?;
            let own =
                garments(scene).filter(|(_, it)| scene.wearer(it).is_some_and(|wearer| wearer.0 == index));
            let (places, worn): (Vec<_>, Vec<_>) = own.unzip();
            let outfit =
                if worn.is_empty() { None } else { Some(Outfit::put_on(&mut body, &worn, gravity).await) };
            let outfit = outfit.transpose().map_err(|(garment, error)| under(places[garment], error))?;
            people.0.push(Person { body, outfit, is_altered: false });
        }
        for (index, event) in scene.events.iter().enumerate() {
            let refusal = |error: SceneError| SceneError {
                place: format!("events[{index}].value"),
                cause: error.to_string(),
            };
            people.check(&event.command).map_err(refusal)?;
        }
        Ok(people)
    }

    pub fn all(&self) -> &[Person] {
        &self.0
    }

    pub fn all_mut(&mut self) -> &mut [Person] {
        &mut self.0
    }
}

/// With their numbers among the objects.
fn bodies(scene: &Scene) -> impl Iterator<Item = (usize, &scene::Body)> {
    let objects = scene.objects.iter().enumerate();
    objects.filter_map(|(index, it)| if let Object::Body(body) = it { Some((index, &**body)) } else { None })
}

fn garments(scene: &Scene) -> impl Iterator<Item = (usize, &scene::Garment)> {
    let objects = scene.objects.iter().enumerate();
    objects.filter_map(
        |(index, it)| if let Object::Garment(garment) = it { Some((index, &**garment)) } else { None },
    )
}

impl People {
    /// Does a part of a frame, which is one body's step or its outfit's. Says whether there is a part of that number.
    pub fn advance(&mut self, part: usize, scene: &Scene, solids: &[Solid]) -> bool {
        let Some(Person { body, outfit, .. }) = self.all_mut().get_mut(part / 2).filter(|_| INCLUDED) else {
            return false;
        };
        let (gravity, accurate) = (DVec3::from(scene.gravity), scene.quality == Quality::Accurate);
        match outfit {
            _ if part.is_multiple_of(2) => body.step(FRAME, gravity, accurate),
            Some(outfit) => outfit.step(body, FRAME, gravity, solids, accurate),
            None => {}
        }
        true
    }

    /// All garments, body by body.
    pub fn worn(&self) -> impl Iterator<Item = Worn<'_>> {
        self.all().iter().flat_map(|person| &person.outfit).flat_map(Outfit::worn)
    }

    /// Refuses a change that names a joint, a panel or a zip which is not there.
    pub fn check(&self, command: &Command) -> Result<(), SceneError> {
        let Command::Set { object: Some(name), key, value } = command else { return Ok(()) };
        let changed = |objects: Vec<Object>| {
            let mut alone = Scene { objects, ..Scene::default() };
            if alone.set(Some(name), key, value).is_ok() { alone } else { Scene::default() }
        };
        for Person { body, outfit, .. } in if INCLUDED { self.all() } else { return Ok(()) } {
            let own = || Object::Body(Box::new(body.settings().clone()));
            if body.name() == name && key.starts_with("pose") {
                bodies(&changed(vec![own()])).try_for_each(|(_, own)| Mover::check(body.rig(), own))?;
            }
            for worn in outfit.iter().flat_map(Outfit::worn).filter(|it| it.name() == name) {
                let scene = changed(vec![own(), Object::Garment(Box::new(worn.settings().clone()))]);
                garments(&scene).try_for_each(|(_, own)| worn.cut().check_names(own))?;
            }
        }
        Ok(())
    }

    pub fn obey(&mut self, command: &Command) {
        for Person { body, outfit, .. } in if INCLUDED { self.all_mut() } else { return } {
            match *command {
                Command::Grab { ref object, point, hand } if object == body.name() => {
                    body.grab(hand, point.into())
                }
                Command::Pose { ref object, point, hand } if object == body.name() => {
                    body.take_bone(hand, point.into())
                }
                Command::Drag { point, hand } => body.drag(hand, point.into()),
                Command::Release { hand } => body.release(hand),
                _ => {}
            }
            outfit.iter_mut().for_each(|outfit| outfit.obey(command));
        }
    }

    /// Cuts the garment of a name, or all of them, where a flat, convex polygon crosses it.
    pub fn cut(&mut self, name: Option<&str>, blade: &[DVec3]) {
        for Person { outfit, is_altered, .. } in if INCLUDED { self.all_mut() } else { return } {
            let Some(outfit) = outfit else { continue };
            let slice = |(index, worn): (usize, Worn)| {
                let worn = name.is_none_or(|name| name == worn.name()).then_some(worn)?;
                Some((index, worn.cut().sliced(worn.positions(), blade)?))
            };
            for (index, sliced) in outfit.worn().enumerate().filter_map(slice).collect::<Vec<_>>() {
                outfit.alter(index, sliced);
                *is_altered = true;
            }
        }
    }

    /// Whether a garment has been cut since the last call.
    pub fn take_altered(&mut self) -> bool {
        self.all_mut().iter_mut().fold(false, |any, person| any | std::mem::take(&mut person.is_altered))
    }

    pub fn configure(&mut self, scene: &Scene, name: &str) {
        for Person { body, outfit, .. } in if INCLUDED { self.all_mut() } else { return } {
            match scene.objects.iter().find(|it| it.name() == name) {
                Some(Object::Body(settings)) if body.name() == name => body.configure(settings),
                Some(Object::Garment(settings)) => {
                    outfit.iter_mut().for_each(|outfit| outfit.configure(settings))
                }
                _ => {}
            }
        }
    }

    pub fn converged(&self) -> bool {
        !INCLUDED
            || self
                .all()
                .iter()
                .all(|it| it.body.converged() && it.outfit.as_ref().is_none_or(Outfit::converged))
    }

    pub fn add_to_hash(&self, hash: &mut Xxh64) {
        for Person { body, outfit, .. } in if INCLUDED { self.all() } else { return } {
            body.state().chain(outfit.iter().flat_map(Outfit::state)).for_each(|vector| absorb(hash, vector));
        }
    }

    /// The vertices of their skins, with a node of flesh counted as twenty and a garment's as sixty.
    pub fn point_count(&self) -> usize {
        if !INCLUDED {
            return 0;
        }
        let of_bodies =
            self.all().iter().map(|it| it.body.rig().points.len() + 20 * it.body.rest_nodes().len());
        of_bodies.chain(self.worn().map(|it| 60 * it.positions().len())).sum()
    }
}
