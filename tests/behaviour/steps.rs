use threecrown::Point;
use threecrown::Side::Blue;

use crate::scene::{C, Scene, at};

#[test]
fn a_knight_deploys_for_a_second_and_then_walks_up_his_lane() {
    let mut scene = Scene::sandbox();
    let knight = scene.play(Blue, "Knight", at(3500, 8500));
    let frames = [
        (101, at(3499, 8500)),
        (120, at(3499, 8500)),
        (121, at(3481, 8556)),
        (122, at(3470, 8614)),
        (123, at(3459, 8672)),
        (124, at(3448, 8730)),
        (125, at(3437, 8788)),
        (126, at(3430, 8847)),
        (130, at(3402, 9083)),
        (256, at(3269, 16614)),
        (360, at(3269, 22854)),
        (400, at(3269, 22854)),
    ];
    for (frame, position) in frames {
        scene.run_to(frame);
        assert_eq!(scene.position(knight), position, "in frame {frame}");
    }
}

#[test]
fn a_troops_speed_is_its_step_a_tick() {
    // The Giant's 45 becomes 52, which makes up for his pauses.
    for (card, speed) in [("P.E.K.K.A", 45), ("Giant", 52), ("Knight", 60), ("Mini P.E.K.K.A", 90), ("Hog Rider", 120)]
    {
        let mut scene = Scene::sandbox();
        let troop = scene.place(Blue, card, at(3250, 9250));
        assert_eq!(scene.stride(troop), at(0, speed), "{card}");
    }
}

#[test]
fn a_giant_stomps_with_a_pause_of_two_ticks() {
    let mut scene = Scene::sandbox();
    let giant = scene.play(Blue, "Giant", at(3500, 9500));
    scene.run_to(C + 20);

    let pauses: Vec<_> = (1..=30).filter(|_| scene.stride(giant) == Point::ZERO).collect();
    assert_eq!(pauses, [13, 14, 28, 29]);
}
