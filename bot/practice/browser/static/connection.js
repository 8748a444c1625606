// One socket to the table, opened again whenever it is lost. Answers come in the order of their requests.

const RETRY = 500; // milliseconds
const waiting = [];
let socket, settled;

export function connect(listeners) {
  socket = new WebSocket(`ws://${location.host}${location.pathname}socket`);
  const attempt = Promise.withResolvers();
  settled = attempt.promise;
  socket.onopen = () => {
    attempt.resolve();
    listeners.opened();
  };
  socket.onmessage = (event) => {
    const { answer, changes } = JSON.parse(event.data);
    if (answer) waiting.shift()(answer);
    else listeners.changed(changes);
  };
  socket.onclose = () => {
    attempt.resolve();
    const problem = "The table stopped before it answered. See whether that was done before you try it again.";
    for (const resolve of waiting.splice(0)) resolve({ problem });
    listeners.closed();
    setTimeout(connect, RETRY, listeners);
  };
}

// The requests are in requests.py. One that fails has a `problem` in its answer.
export async function ask(request) {
  await settled;
  if (socket.readyState !== WebSocket.OPEN) return { problem: "That was not sent." };
  socket.send(JSON.stringify(request));
  return new Promise((resolve) => waiting.push(resolve));
}
