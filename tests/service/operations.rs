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
