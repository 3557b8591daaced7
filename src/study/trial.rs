//! One design on its way through a study: it is dressed, and then measured pose by pose.

use glam::DVec3;

use super::maps::Maps;
use super::torque::{Path, work};
use super::warmth::{Heat, Insulation};
use super::{Findings, GarmentFindings, JointFindings, Options, Sample};
use crate::body::Body;
use crate::garment::Outfit;
use crate::pause::finish;
use crate::scene::{self, Object, Scene, SceneError, Sex, Task};

/// The most steps in which the clothes seek equilibrium, in the first pose and in each later one.
const SETTLING: [u32; 2] = [150, 80];
/// A longer task is cut off here, in seconds.
const LONGEST: f64 = 6.0;
/// Dressing takes about as long as this many poses.
const DRESSING: f64 = 1.0;

#[derive(Debug)]
pub struct Trial {
    letter: char,
    task: Task,
    poses: usize,
    gravity: DVec3,
    body: Body,
    outfit: Outfit,
    /// The seconds before each pose.
    intervals: Vec<f64>,
    /// Each with its torque in the poses so far.
    paths: Vec<(Path, Vec<f64>)>,
    samples: Vec<Sample>,
    insulation: Insulation,
    /// Of the first pose, and of the later one in which the clothes store the most.
    pub maps: Vec<Maps>,
}

impl Trial {
    /// The wearer comes with its index among the scene's objects.
    pub fn new(
        letter: char,
        scene: &Scene,
        (index, wearer): (usize, &scene::Body),
        options: &Options,
    ) -> Result<Self, SceneError> {
        let under = |index: usize, error: SceneError| SceneError {
            place: format!("objects[{index}].{}", error.place),
            ..error
        };
        let (task, gravity) = (options.task.unwrap_or(wearer.task), scene.gravity.into());
        if task == Task::Clip && wearer.motion.is_none() {
            return Err(under(
                index,
                SceneError { place: "motion".into(), cause: "a clip needs one".into() },
            ));
        }
        // The other tasks start at rest by themselves.
        let first = if matches!(task, Task::Walk | Task::Clip) { Task::Stand } else { task };
        let settings = scene::Body { task: first, speed: 1.0, ..wearer.clone() };
        let mut body = Body::new(&settings, gravity).map_err(|error| under(index, error))?;
        let own = scene.objects.iter().enumerate().filter_map(|(place, object)| match object {
            Object::Garment(it) if scene.wearer(it).is_some_and(|it| it.0 == index) => Some((place, &**it)),
            _ => None,
        });
        let (places, worn): (Vec<_>, Vec<_>) = own.unzip();
        let outfit = finish(Outfit::put_on(&mut body, &worn, gravity))
            .map_err(|(it, error)| under(places[it], error))?;
        body.configure(&scene::Body { task, ..settings });

        let [start, end] = body.task_span();
        let later = if end > start { options.poses as usize } else { 0 };
        let between = (end.min(LONGEST) - start) / later as f64;
        let intervals: Vec<_> =
            (0..=later).map(|pose| [0.0, start + between, between][pose.min(2)]).collect();
        let poses = body.foresee(&intervals);
        let paths =
            body.chains().into_iter().filter_map(|chain| Some((Path::new(chain, &poses)?, Vec::new())));
        Ok(Self {
            letter,
            task,
            poses: later + 1,
            gravity,
            paths: paths.collect(),
            body,
            outfit,
            intervals,
            samples: Vec::new(),
            insulation: Insulation::default(),
            maps: Vec::new(),
        })
    }

    pub fn progress(&self) -> f64 {
        (DRESSING * self.outfit.settled() + self.samples.len() as f64) / (DRESSING + self.poses as f64)
    }

    /// A step of dressing, or a pose.
    pub fn advance(&mut self) {
        let Self { body, outfit, gravity, samples, .. } = self;
        if outfit.settled() < 1.0 {
            return outfit.dress(body, *gravity);
        }
        let pose = samples.len();
        outfit.creep(body, self.intervals[pose], *gravity);
        let balance = outfit.settle(body, *gravity, SETTLING[pose.min(1)]);
        let [bare, half] = [0.0, 0.5].map(|share| body.relieved(share, *gravity));
        self.paths
            .iter_mut()
            .for_each(|(path, torques)| torques.push(path.torque(pose, &half, outfit, *gravity)));

        // Flesh stores the work of the forces as they grow from nothing, which Simpson's rule gives.
        let [none, half, all] = [&bare, &half, body].map(|it| work(outfit, &it.bare_skin()));
        let energy = outfit.energy() + all - (none + 4.0 * half + all) / 6.0;
        let load = outfit.forces().map(|it| it.0.length()).sum();
        let maps = Maps::new(self.intervals[..=pose].iter().sum(), body, outfit);
        let is_hardest = samples.iter().skip(1).all(|it| it.energy <= energy);
        samples.push(Sample {
            time: maps.time,
            force: outfit.forces().map(|it| it.0).sum(),
            load,
            additional_load: load - samples.first().map_or(load, |it| it.load),
            peak_pressure: maps.peak(crate::scene::GarmentMap::Pressure),
            peak_strain: maps.peak(crate::scene::GarmentMap::Strain),
            energy,
            residual: balance.residual,
            converged: balance.converged,
        });
        if pose == 0 {
            self.insulation = Insulation::new(&body.skin(), body.triangles(), &outfit.cover());
        }
        if is_hardest {
            self.maps.truncate(1);
            self.maps.push(maps);
        }
    }

    pub fn findings(&self, options: &Options) -> Findings {
        let garments: Vec<_> = self.outfit.worn().map(GarmentFindings::new).collect();
        let joint = |(path, torques): &(Path, Vec<f64>)| {
            JointFindings::new(path.name.clone(), path.angles.clone(), torques.clone(), options.torque_limit)
        };
        let (joints, measures): (Vec<_>, _) = (self.paths.iter().map(joint).collect(), self.body.measures());
        let names: Vec<_> = garments.iter().map(|it| it.name.as_str()).collect();
        let (settings, mut notices) = (self.body.settings(), self.body.notices());
        notices.extend(self.outfit.notices());
        let unsettled = self.samples.iter().filter(|it| !it.converged).count();
        notices.extend((unsettled > 0).then(|| {
            format!(
                "{unsettled} of {} poses did not reach equilibrium: their forces are unconverged.",
                self.poses
            )
        }));
        notices.extend(
            (self.body.task_span()[1] > LONGEST)
                .then(|| format!("Only the first {LONGEST} s of the task count.")),
        );
        let figure = match settings.model {
            _ if settings.rig.is_some() => "imported",
            Sex::Male => "male",
            Sex::Female => "female",
        };
        let size = match (settings.part, settings.percentile) {
            (scene::Extent::Arm, _) => ", one arm".into(),
            (_, Some(percentile)) => format!(", {percentile}th percentile"),
            _ => String::new(),
        };
        Findings {
            name: format!("{}: {}", self.letter, names.join(", ")),
            wearer: format!("{figure}{size}, {:.1} kg", measures.mass),
            task: self.task,
            tetrahedra: measures.tetrahedra,
            weight: garments.iter().map(|it| it.mass).sum::<f64>() * self.gravity.length(),
            garments,
            samples: self.samples.clone(),
            extra_work: joints.iter().fold(0.0, |sum, it| sum + it.work),
            joints,
            heat: Heat::new(&self.insulation, measures.mass, options),
            insulation: self.insulation,
            converged: unsettled == 0,
            notices,
        }
    }
}
