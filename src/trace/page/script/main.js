// Lists the nodes.

const { nodes, tables, notice } = JSON.parse(document.getElementById("data").textContent);
const lines = nodes.map(([, decision], id) => `#${id} ${tables.atoms[decision]?.[3] ?? "root"}`);
document.getElementById("steps").textContent = [notice ?? "", ...lines].join("\n");
