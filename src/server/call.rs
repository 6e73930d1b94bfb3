//! The path of a POST from its headers to its reply.

use std::sync::Arc;
use std::time::Instant;

use axum::body::{Body, HttpBody};
use axum::extract::Request;
use axum::http::HeaderMap;
use axum::http::header::{ACCEPT_LANGUAGE, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use http_body_util::BodyExt;
use tokio::sync::Semaphore;
use tokio::task::{block_in_place, yield_now};
use tokio::time::timeout;

use super::auth::{Access, Party};
use super::in_flight::Charge;
use super::pool::Order;
use super::reply::draining;
use super::settings::cpus;
use super::system::defer_to_workers;
use super::{Service, heap};
use crate::api::{Call, Caller, Endpoint, Error, ErrorCode, MAX_BODY_BYTES, Result, body_too_large};
use crate::messages::Language;

/// A specification fits. Checking this much takes less than handing the network to another thread would.
const TINY_BODY_BYTES: usize = 512;
/// Nearly every task of a course fits.
const SMALL_BODY_BYTES: usize = 4 << 10;

/// An endpoint, as the service serves it.
pub struct Route {
    endpoint: &'static Endpoint,
    service: Arc<Service>,
    /// Bounds the small requests that are being checked or answered. Each endpoint has its own, so that a flood of
    /// pictures cannot hold up a `/run`.
    small_bodies: Semaphore,
}

impl Route {
    pub fn new(endpoint: &'static Endpoint, service: &Arc<Service>) -> Arc<Self> {
        Arc::new(Self { endpoint, service: Arc::clone(service), small_bodies: Semaphore::new(cpus()) })
    }

    pub async fn call(self: Arc<Self>, request: Request) -> Result<Response> {
        let service = &self.service;
        let access = service.keys.access(request.headers())?;
        let party = access.party();
        let _accepted = service.accepted_work.try_read().map_err(|_| draining())?;
        let language = accepted_language(request.headers());
        let body = self.read(request.into_body()).await?;
        defer_to_workers(service.pool.is_crowded());
        if self.endpoint.always_searches() {
            // Before parsing, since in an overload every microsecond spent on refusals is taken from the workers.
            service.pool.check_room(party)?;
        }
        let (call, arrived) = self.accept(body, access, language).await?;
        let reply = match call {
            Call::Answered(reply) => reply,
            Call::Search { series, needs } => {
                let party = match (party, self.endpoint.path) {
                    (Party::Key(key), "/run" | "/hint") if needs.is_for_lists => Party::ProgramsOfKey(key),
                    _ => party,
                };
                service.pool.run(Order { series, needs, party, arrived }).await?
            }
        };
        Ok(([(CONTENT_TYPE, "application/json")], service.in_flight.hold_reply(reply)?).into_response())
    }

    /// A body that states its length is charged in full at once, so one that cannot fit is refused unread.
    async fn read(&self, mut body: Body) -> Result<ChargedBody> {
        let mut read = ChargedBody { bytes: Vec::new(), charge: self.service.in_flight.charge(0)? };
        read.make_room(usize::try_from(body.size_hint().lower()).unwrap_or(usize::MAX))?;
        let reading = async {
            while let Some(frame) = body.frame().await {
                let frame = frame.map_err(|_| {
                    Error::new(ErrorCode::InvalidJson, "the body was cut short or wrongly chunked; send it again")
                })?;
                let data = frame.into_data().unwrap_or_default();
                read.make_room(read.bytes.len() + data.len())?;
                read.bytes.extend_from_slice(&data);
                if read.bytes.len() > SMALL_BODY_BYTES {
                    yield_now().await;
                }
            }
            Ok(read)
        };
        let allowed = self.service.settings.body_timeout;
        let too_slow = |_| Error::new(ErrorCode::BodyTimeout, format!("the body took over {allowed:?}; send it again"));
        timeout(allowed, reading).await.map_err(too_slow)?
    }

    /// Checks the request, and swaps the body's charge for that of the checked form. Also gives the time at which the
    /// check began, since that counts against the deadline.
    async fn accept(&self, body: ChargedBody, access: Access, language: Language) -> Result<(Call, Instant)> {
        let length = body.bytes.len();
        let accept = move || {
            let began = Instant::now();
            let (call, growth) = heap::growth_during(|| match access {
                Access::Full { keyring, .. } => self.endpoint.accept(&body.bytes, Caller { language, keyring }),
                Access::Student(grant) => grant.accept(self.endpoint, &body.bytes, language),
            });
            drop(body);
            let call = match call? {
                Call::Search { series, needs } => {
                    Call::Search { series: self.service.in_flight.hold_series(series, growth.max(0) as usize)?, needs }
                }
                answered => answered,
            };
            Ok((call, began))
        };
        if length <= TINY_BODY_BYTES && self.endpoint.always_searches() {
            return accept();
        }
        // Most calls take microseconds, but the largest take milliseconds, which a probe must not wait for. This runs
        // the call here at once, while another thread takes over the network.
        let places = if length <= SMALL_BODY_BYTES { &self.small_bodies } else { &self.service.large_bodies };
        let _place = places.acquire().await;
        block_in_place(accept)
    }
}

struct ChargedBody {
    bytes: Vec<u8>,
    charge: Charge,
}

impl ChargedBody {
    fn make_room(&mut self, length: usize) -> Result<()> {
        if length > MAX_BODY_BYTES {
            return Err(body_too_large());
        }
        if length > self.bytes.capacity() {
            let capacity = length.max(2 * self.bytes.capacity()).min(MAX_BODY_BYTES);
            self.charge.set(capacity)?;
            self.bytes.reserve_exact(capacity - self.bytes.len());
        }
        Ok(())
    }
}

pub fn accepted_language(headers: &HeaderMap) -> Language {
    headers.get(ACCEPT_LANGUAGE).and_then(|value| value.to_str().ok()).map(Language::accepted).unwrap_or_default()
}
