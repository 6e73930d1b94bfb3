use itertools::Itertools;
use serde_json::{Value, json};

use crate::common::api::merged;
use crate::{ask, concepts, mean_difficulty, passes, refused_field};

/// Each reply, until the student has mastered everything or done so many items. `student` says how an item went.
fn practise(request: Value, most: usize, mut student: impl FnMut(&Value) -> Value) -> Vec<Value> {
    let (mut history, mut replies) = (Vec::new(), Vec::new());
    while history.len() < most {
        let reply = ask("/practice", merged(request.clone(), json!({"history": history})));
        if reply["item"].is_null() {
            assert!(
                reply["record"].is_null() && reply["mastery"].as_object().unwrap().values().all(|each| each == 1.0)
            );
            break;
        }
        history.push(merged(reply["record"].clone(), student(&reply["item"])));
        replies.push(reply);
    }
    replies
}

fn always(outcome: &'static str) -> impl Fn(&Value) -> Value {
    move |_| json!({"outcome": outcome})
}

fn each<'a>(replies: &'a [Value], pointer: &str) -> Vec<&'a Value> {
    replies.iter().map(|reply| reply.pointer(pointer).unwrap()).collect()
}

#[test]
fn a_student_who_is_always_right_climbs_the_ladder_with_reviews_and_no_idea_twice() {
    for seed in 1..=3 {
        let replies = practise(json!({"seed": seed}), 41, always("solved"));
        let taught = each(&replies, "/item/made/concept");
        assert!(replies.len() <= 40);
        assert_eq!(taught.iter().copied().unique().cloned().collect_vec(), concepts());
        assert!(taught.iter().dedup().count() > concepts().len() + 3, "{taught:?}");
        assert!(each(&replies, "/item/made/idea").iter().all_unique());
        assert!(each(&replies, "/item/made/proof/status").iter().all(|status| *status == "proved"));
    }
}

#[test]
fn a_student_who_always_fails_or_needs_help_never_moves_on() {
    for outcome in ["failed", "helped"] {
        let replies = practise(json!({"from": "loop", "seed": 1}), 60, always(outcome));
        assert_eq!(each(&replies, "/item/made/concept"), [&json!("loop"); 60]);
        assert!(replies[59]["mastery"]["loop"].as_f64().unwrap() < 1.0);
    }
}

#[test]
fn a_weak_student_gets_easier_tasks_and_programs_to_mend() {
    let first_items = |outcome| {
        let items =
            (1..=6).flat_map(|seed| practise(json!({"from": "if", "seed": seed}), 3, always(outcome)).split_off(1));
        items.map(|mut reply| reply["item"].take()).collect_vec()
    };
    let (weak, strong) = (first_items("failed"), first_items("solved"));
    assert!(mean_difficulty(&weak.iter().collect_vec()) < mean_difficulty(&strong.iter().collect_vec()));
    assert_eq!((&weak[0]["kind"], &weak[1]["kind"]), (&json!("debug"), &json!("write")));
}

#[test]
fn an_idea_comes_back_only_when_no_other_is_left() {
    let world = json!({"domain": "bee", "seed": 1});
    let all = ask(
        "/synthesize/batch",
        merged(world.clone(), json!({"concept": "nested_loop", "count": 100, "distinct": "ideas", "level": "easy"})),
    );
    let count = all["results"].as_array().unwrap().len();
    let replies = practise(merged(world, json!({"from": "nested_loop"})), count + 5, always("failed"));
    assert!(each(&replies[..count], "/item/made/idea").iter().all_unique());
    assert_eq!(replies.len(), count + 5);
}

/// What a student with the misconception writes in place of the solution.
fn mistaken(misconception: &str, code: &str) -> String {
    match misconception {
        "left_right" => [("Left", "Right"), ("left", "right")]
            .iter()
            .fold(code.into(), |code, (left, right)| code.replace(left, "#").replace(right, left).replace('#', right)),
        // Only what is in the loop.
        "fencepost" => code.lines().skip_while(|line| !line.starts_with(['W', 'R'])).join("\n"),
        "if_for_while" => code.replace("While", "If"),
        _ => unreachable!(),
    }
}

#[test]
fn a_student_with_one_misconception_gets_tasks_on_which_it_fails() {
    for (misconception, concept) in
        [("left_right", "loop"), ("left_right", "while"), ("fencepost", "if"), ("if_for_while", "if")]
    {
        let failures = |is_reported: bool| {
            let record =
                json!({"concept": concept, "outcome": "failed", "misconception": is_reported.then_some(misconception)});
            let fails = |seed: &u64| {
                let made =
                    &ask("/practice", json!({"history": [record], "from": concept, "seed": seed}))["item"]["made"];
                !passes(made, &json!(mistaken(misconception, made["solution"]["code"].as_str().unwrap())))
            };
            (0..20).filter(fails).count()
        };
        let (aimed, by_chance) = (failures(true), failures(false));
        println!("{misconception} in {concept}: {aimed} of 20 fail, and {by_chance} by chance");
        assert!(aimed >= 19 && aimed > by_chance, "{misconception} in {concept}: {aimed} and {by_chance}");
    }
}

#[test]
fn a_failed_review_reopens_its_concept() {
    let record = |concept, outcome| json!({"concept": concept, "outcome": outcome, "at": "a platform's own field"});
    let mut history = [vec![record("sequence", "solved"); 3], vec![record("loop", "solved")]].concat();
    assert_eq!(ask("/practice", json!({"history": history}))["record"]["concept"], "sequence");
    history.push(record("sequence", "failed"));
    let reply = ask("/practice", json!({"history": history, "to": "while"}));
    assert_eq!(reply["mastery"], json!({"sequence": 0.67, "loop": 0.33, "nested_loop": 0.0, "while": 0.0}));
    assert_eq!(reply["record"]["concept"], "sequence");
}

#[test]
fn every_world_has_a_ladder_that_ends() {
    for domain in ["maze", "karel", "collector", "farmer", "bee", "harvester", "turtle"] {
        let replies = practise(json!({"domain": domain, "seed": 1}), 41, always("solved"));
        assert!(replies.len() <= 40 && each(&replies, "/item/made/domain").iter().all(|own| *own == domain));
    }
}

#[test]
fn a_wrong_history_names_its_field() {
    let with = |more| json!({"history": [merged(json!({"concept": "sequence", "outcome": "Failed"}), more)]});
    for name in ["outcome", "misconception", "idea"] {
        assert_eq!(refused_field("/practice", with(json!({name: "what?"}))), format!("history[0].{name}"));
    }
    assert_eq!(
        refused_field("/practice", json!({"history": vec![with(json!({}))["history"][0].clone(); 2001]})),
        "history"
    );
    assert_eq!(refused_field("/practice", json!({"from": "if", "to": "loop"})), "to");
}
