//! What an operator relies on: logs, request ids, CORS, the probe and shutdown.

use crate::harness::{Service, run};
use crate::puzzles::{CLASH, EASY};

#[test]
fn a_request_is_logged_under_its_id_without_its_puzzle() {
    let service = Service::start();
    let reply = service.post_bytes(&format!("/solve?puzzle={CLASH}"), "");
    let line = service.logged("answered");
    assert_eq!(line["id"], reply.headers["x-request-id"]);
    assert_eq!(line["status"], 422);
    assert_eq!(line["code"], "no_solution");
    assert!(!line.to_string().contains(CLASH));
}

#[test]
fn a_clients_request_id_is_kept_only_if_it_is_plain() {
    let service = Service::start();
    let id_for = |sent| {
        let reply = service.send("GET", "/nothing", &[("X-Request-Id", sent)], "");
        reply.headers["x-request-id"].clone()
    };
    assert_eq!(id_for("order-17"), "order-17");
    assert!(!id_for("a\" status=\"200").contains("status"));
    assert_ne!(id_for(""), id_for(""));
}

#[test]
fn cors_is_off_until_origins_are_named() {
    let allowed = |service: &Service, method, origin| {
        let headers = [
            ("Origin", origin),
            ("Access-Control-Request-Method", "POST"),
        ];
        let mut reply = service.send(method, "/solve", &headers, EASY);
        reply.headers.remove("access-control-allow-origin")
    };
    let site = "https://puzzles.example";
    assert_eq!(allowed(&Service::start(), "POST", site), None);
    let service = Service::with(&[("CORS_ORIGIN", "https://a.example,https://puzzles.example/")]);
    assert_eq!(allowed(&service, "OPTIONS", site).as_deref(), Some(site));
    assert_eq!(allowed(&service, "POST", site).as_deref(), Some(site));
    assert_eq!(allowed(&service, "POST", "https://other.example"), None);
    let service = Service::with(&[("CORS_ORIGIN", "*")]);
    assert_eq!(allowed(&service, "POST", site).as_deref(), Some("*"));
}

#[test]
fn the_probe_tells_a_healthy_service_from_a_broken_one() {
    let service = Service::start();
    assert_eq!(
        run(&["health", "--listen", &service.address], "").status,
        Some(0)
    );

    let broken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = broken.local_addr().unwrap().to_string();
    std::thread::spawn(move || drop(broken.accept()));
    assert_eq!(run(&["health", "--listen", &address], "").status, Some(1));
}

#[test]
fn a_taken_port_is_named() {
    let service = Service::start();
    let second = run(&["serve", "--listen", &service.address], "");
    assert_eq!(second.status, Some(1));
    assert!(
        second.stderr.contains(&service.address),
        "{}",
        second.stderr
    );
}

#[cfg(unix)]
#[test]
fn sigterm_lets_a_request_in_flight_finish() {
    use std::io::{Read, Write};

    let mut service = Service::start();
    let mut connection = service
        .connect("POST /solve HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 81\r\n\r\n");
    let mut go_ahead = [0; "HTTP/1.1 100 Continue\r\n\r\n".len()];
    connection.read_exact(&mut go_ahead).unwrap();
    service.terminate();
    service.logged("draining");

    connection.write_all(EASY.as_bytes()).unwrap();
    let mut answer = String::new();
    connection.read_to_string(&mut answer).unwrap();
    assert!(answer.starts_with("HTTP/1.1 200"), "{answer}");
    assert!(service.exit_status().success());
}

#[cfg(unix)]
#[test]
fn a_draining_service_is_unready_but_answers_through_its_delay() {
    let service = Service::with(&[("DRAIN_DELAY_SECONDS", "60")]);
    assert_eq!(service.get("/readyz").ok()["status"], "ok");
    service.terminate();
    service.logged("draining");
    service.get("/readyz").problem(503, "unavailable");
    service.post_bytes("/solve", EASY).ok();
}

#[test]
fn metrics_are_by_route_and_hold_no_text_of_a_client() {
    let service = Service::start();
    service.post_bytes("/solve", EASY).ok();
    service.post_bytes("/solve", CLASH);
    service.get("/jobs/secret");
    service.get("/secret");
    for (name, value) in [
        (r#"requests_total{route="/solve",status="422"}"#, 1.0),
        (r#"requests_total{route="/jobs/{id}",status="404"}"#, 1.0),
        (
            r#"request_duration_seconds_bucket{route="/solve",le="300"}"#,
            2.0,
        ),
        (r#"jobs{state="running"}"#, 0.0),
        ("queue_depth", 0.0),
        ("database_up", 1.0),
    ] {
        assert_eq!(service.metric(name), value, "{name}");
    }
    assert!(!service.get("/metrics").text.contains("secret"));
}
