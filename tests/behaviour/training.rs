//! Training the network.

use threecrown::Catalog;
use threecrown::training::{Course, CourseError, Length, ResumeError, Trainer};
use threecrown::workers::WorkerPool;

fn short(catalog: &Catalog) -> Course {
    Course { length: Length::Matches(4), ..Course::shipped(catalog).unwrap() }
}

fn finish(mut trainer: Trainer, threads: usize) -> Vec<u8> {
    while !trainer.is_done() {
        trainer.round(&WorkerPool::new(threads).unwrap());
    }
    assert_eq!((trainer.matches(), trainer.log().len()), (4, 1));
    trainer.weights()
}

#[test]
fn the_weights_are_the_same_on_any_threads_and_after_a_stop() {
    let catalog = Catalog::built_in();
    let begun = || Trainer::new(short(&catalog), &catalog).unwrap();
    let (mut stopped, untrained) = (begun(), begun().weights());
    stopped.round(&WorkerPool::this_thread());
    assert!(!stopped.is_done());

    let straight = finish(begun(), 1);
    assert!(straight != untrained && straight == finish(begun().resume(&stopped.checkpoint()).unwrap(), 3));
}

#[test]
fn a_checkpoint_of_another_course_is_refused_by_the_setting_that_differs() {
    let catalog = Catalog::built_in();
    let checkpoint = Trainer::new(short(&catalog), &catalog).unwrap().checkpoint();
    let others = [
        ("seed", Course { seed: 1, ..short(&catalog) }),
        ("length", Course { length: Length::Matches(5), ..short(&catalog) }),
        ("deck", Course { decks: vec![catalog.deck("Hog 2.6").unwrap()], ..short(&catalog) }),
        ("opponent", Course { against: Some("random".parse().unwrap()), ..short(&catalog) }),
    ];
    for (setting, course) in others {
        let refusal = Trainer::new(course, &catalog).unwrap().resume(&checkpoint).err();
        assert_eq!(refusal, Some(ResumeError::OtherCourse(setting.to_owned())));
    }
}

#[test]
fn a_course_needs_a_field_and_a_length() {
    let catalog = Catalog::built_in();
    let refusal = |course| Trainer::new(course, &catalog).err();
    assert_eq!(refusal(Course { field: Vec::new(), ..short(&catalog) }), Some(CourseError::NoField));
    assert_eq!(refusal(Course { length: Length::Matches(0), ..short(&catalog) }), Some(CourseError::NoLength));
}
