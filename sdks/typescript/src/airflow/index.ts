// SPDX-License-Identifier: Apache-2.0

export { edgeToken, type EdgeTokenOptions } from "./edge-token.js";
export { olderApiVersion, taskClient, type TaskClientOptions, TaskToken } from "./task-client.js";
