use crate::checks::ORDINARY;
use crate::network::Network;

fn say(network: &mut Network, number: usize, line: &str) {
    assert!(network.players[number].peer.say(network.now, line));
}

#[test]
fn lines_said_just_after_the_host_has_crashed_reach_everyone_once_whoever_takes_over() {
    for (seed, author) in (0..8).zip([1, 2].into_iter().cycle()) {
        let mut network = Network::playing(seed, ORDINARY, 3);
        network.vanish(0);
        for (line, wait) in [("one", 2.0), ("two", 12.0)] {
            say(&mut network, author, line);
            network.run(wait);
        }
        assert_eq!([network.lines(1), network.lines(2)], [["one", "two"]; 2]);
    }
}

#[test]
fn a_host_that_wakes_gets_what_was_said_meanwhile_and_is_heard_at_once() {
    let mut network = Network::playing(1, ORDINARY, 3);
    network.sleep(0, 20.0);
    for (author, line) in [(2, "early"), (1, "late")] {
        say(&mut network, author, line);
        network.run(10.05);
    }
    say(&mut network, 0, "back");
    network.run(10.0);
    for number in 0..3 {
        let mut lines = network.lines(number);
        lines.sort();
        assert_eq!(lines, ["back", "early", "late"]);
    }
}

#[test]
fn a_newcomer_is_not_shown_earlier_lines_and_one_who_reloads_is() {
    let mut network = Network::playing(1, ORDINARY, 2);
    say(&mut network, 0, "before");
    network.run(1.0);
    let (newcomer, again) = (network.arrive(), network.reload(1));
    network.settle(5.0);
    assert_eq!((network.lines(newcomer), network.lines(again)), (vec![], vec!["before"]));
}
