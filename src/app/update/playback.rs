//! Reading sequences, and playing them on the open model.

use super::{loading, watching};
use crate::app::command::{PlaybackCommand, Step};
use crate::app::event::{Event, TaskKind};
use crate::app::services::Services;
use crate::app::session::{LoadReason, Playback, SequenceRequest, Session};
use crate::assets::names;
use crate::problem::Problem;
use crate::seq::Sequence;

pub fn apply(session: &mut Session, services: &mut Services, command: PlaybackCommand) {
    let Some(document) = &mut session.document else {
        return;
    };
    match (command, &mut document.playback) {
        (PlaybackCommand::Start(index), _) => {
            if let Some(choice) = document.sequences.get(index)
                && let Some(file) = choice.item.clone()
            {
                let request = SequenceRequest {
                    label: choice.label.clone(),
                    file,
                };
                read(session, services, request);
            }
        }
        (PlaybackCommand::Rest, _) => {
            services.tasks.cancel(TaskKind::Sequence);
            document.set_playback(None);
        }
        (PlaybackCommand::PlayOrPause, Some(playback)) => playback.play_or_pause(),
        (PlaybackCommand::PlayOrPause, None) => {
            if let Some(first) = document
                .sequences
                .iter()
                .position(|choice| choice.item.is_some())
            {
                apply(session, services, PlaybackCommand::Start(first));
            }
        }
        (PlaybackCommand::GoToFrame(frame), Some(playback)) => playback.go_to_frame(frame),
        (PlaybackCommand::StepFrame(step), Some(playback)) => {
            let count = u64::from(playback.last_frame()) + 1;
            let ahead = match step {
                Step::Forward => 1,
                Step::Back => count - 1,
            };
            let frame = (u64::from(playback.frame()) + ahead) % count;
            playback.go_to_frame(frame as u32);
        }
        (PlaybackCommand::SetSpeed(speed), Some(playback)) => playback.speed = speed,
        (_, None) => {}
    }
}

/// Plays a sequence on the model that the user asked for last, which may still be loading.
pub fn open(session: &mut Session, services: &mut Services, request: SequenceRequest) {
    if let Some(load) = &mut session.load
        && load.reason != LoadReason::Reloaded
    {
        load.sequence = Some(request);
    } else if session.document.is_some() {
        read(session, services, request);
    } else {
        session.report_failure(
            "This is an animation. Open an avatar first, and then open this on it.",
        );
    }
}

/// Reads a sequence for the open model. The task is cancelled if another model takes its place.
pub fn read(session: &Session, services: &mut Services, request: SequenceRequest) {
    let loader = loading::common_loader(session, services);
    services.tasks.start(TaskKind::Sequence, move |_| {
        let outcome = loader.read_sequence(&request.file);
        Event::SequenceRead(request, outcome)
    });
}

pub fn finish_reading(
    session: &mut Session,
    services: &mut Services,
    request: SequenceRequest,
    outcome: Result<Sequence, Problem>,
) {
    let sequence = match outcome {
        Ok(sequence) => sequence,
        Err(problem) => {
            let file = request.file.name();
            session.report_failure(&format!("{}: {problem}", names::last_part(&file)));
            return;
        }
    };
    let Some(document) = &mut session.document else {
        return;
    };
    let mut playback = Playback::new(request, sequence);
    if let Some(earlier) = &document.playback {
        playback.speed = earlier.speed;
    }
    let unmatched = document.model.scene.idle_tracks(&playback.sequence).len();
    let moves_no_joint = unmatched == playback.sequence.tracks.len();
    document.set_playback(Some(playback));
    session.clear_failure();
    if moves_no_joint {
        session.report_failure(
            "This sequence moves no joint of the model, since no clump has a tag that it names.",
        );
    }
    watching::follow(session, services);
}
