#include "tests/report/browser.hpp"

#include <sys/stat.h>

#include <stdexcept>

namespace sortie::testing {

Browser::Browser(const std::string& program) {
  for (const char* name : {"commands", "messages"})
    mkfifo((profile_.path() / name).c_str(), S_IRWXU);
  process_ = std::make_unique<Process>(
      profile_, program +
                    " --headless --no-sandbox --disable-gpu --disable-background-networking "
                    "--host-resolver-rules='MAP * ~NOTFOUND'"
                    " --user-data-dir=. --window-size=1366,768 --remote-debugging-pipe 3<commands "
                    "4>messages");
  commands_.reset(std::fopen((profile_.path() / "commands").c_str(), "w"));
  messages_.reset(std::fopen((profile_.path() / "messages").c_str(), "r"));
  const Json target = call("Target.createTarget", {{"url", "about:blank"}}).at("targetId");
  session_ =
      call("Target.attachToTarget", {{"targetId", target}, {"flatten", true}}).at("sessionId");
  for (const std::string domain : {"Page", "Runtime", "Log", "Network"}) call(domain + ".enable");
}

Browser::~Browser() {
  commands_.reset();  // At which it quits.
  process_->finish();
}

void Browser::open(const std::filesystem::path& page) {
  call("Page.navigate", {{"url", "file://" + page.string()}});
  for (loaded_ = false; !loaded_;) next_message();
}

Json Browser::evaluate(const std::string& expression) {
  const Json answer =
      call("Runtime.evaluate",
           {{"expression", expression}, {"returnByValue", true}, {"awaitPromise", true}});
  if (answer.contains("exceptionDetails")) throw std::runtime_error(answer.dump());
  return answer.at("result").value("value", Json());
}

Json Browser::call(const std::string& method, const Json& parameters) {
  Json command{{"id", ++calls_}, {"method", method}, {"params", parameters}};
  if (!session_.empty()) command["sessionId"] = session_;
  const std::string text = command.dump();
  std::fwrite(text.c_str(), 1, text.size() + 1, commands_.get());
  std::fflush(commands_.get());
  for (;;) {
    const Json message = next_message();
    if (message.value("id", 0) == calls_) return message.at("result");
  }
}

Json Browser::next_message() {
  std::string text;
  for (int letter = 0; (letter = std::fgetc(messages_.get())) != 0;) {
    if (letter == EOF) throw std::runtime_error("the browser ended: " + process_->finish().err);
    text += static_cast<char>(letter);
  }
  const Json message = Json::parse(text);
  const std::string event = message.value("method", "");
  loaded_ = loaded_ || event == "Page.loadEventFired";
  const bool requests =
      event == "Network.requestWillBeSent" && message["params"]["type"] != "Document" &&
      !message["params"]["request"]["url"].get<std::string>().starts_with("data:");
  if (requests || event == "Runtime.exceptionThrown" || event == "Runtime.consoleAPICalled" ||
      event == "Log.entryAdded")
    complaints.push_back(text.substr(0, 600));
  return message;
}

}  // namespace sortie::testing
