#include <bits/stdc++.h>
using namespace std;

// Reads a and b, lays them out as a path of two edges, and finds its length with Dijkstra.
struct Edge {
    int to;
    long long weight;
};

vector<long long> distances(const vector<vector<Edge>> &graph, int source) {
    vector<long long> best(graph.size(), LLONG_MAX);
    using Entry = pair<long long, int>;
    priority_queue<Entry, vector<Entry>, greater<Entry>> open;
    best[source] = 0;
    open.push({0, source});
    while (!open.empty()) {
        auto [length, at] = open.top();
        open.pop();
        if (length > best[at]) continue;
        for (const Edge &edge : graph[at]) {
            if (length + edge.weight < best[edge.to]) {
                best[edge.to] = length + edge.weight;
                open.push({best[edge.to], edge.to});
            }
        }
    }
    return best;
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    long long a, b;
    cin >> a >> b;
    vector<vector<Edge>> graph(3);
    graph[0].push_back({1, a});
    graph[1].push_back({2, b});
    cout << distances(graph, 0)[2] << '\n';
    return 0;
}
